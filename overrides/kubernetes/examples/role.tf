resource "kubernetes_role_v1" "oven_keeper" {
  metadata {
    name = "oven-keeper"
  }

  rule {
    api_groups     = [""]
    resources      = ["configmaps"]
    resource_names = ["oven"]
    verbs          = ["get", "update"]
  }

  rule {
    api_groups = ["apps"]
    resources  = ["deployments"]
    verbs      = ["list"]
  }
}
