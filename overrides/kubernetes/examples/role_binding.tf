resource "kubernetes_role_binding_v1" "bakers" {
  metadata {
    name = "bakers"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = "edit"
  }

  subject {
    kind = "Group"
    name = "night-shift"
  }

  subject {
    kind      = "ServiceAccount"
    name      = "mixer"
    namespace = "bakery"
  }
}
