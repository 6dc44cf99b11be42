resource "kubernetes_cluster_role_v1" "inspector" {
  metadata {
    name = "bakery:inspector"

    labels = {
      "example.com/part-of" = "audit"
    }
  }

  rule {
    api_groups = [""]
    resources  = ["nodes", "namespaces"]
    verbs      = ["get", "list"]
  }

  rule {
    non_resource_urls = ["/metrics"]
    verbs             = ["get"]
  }
}
