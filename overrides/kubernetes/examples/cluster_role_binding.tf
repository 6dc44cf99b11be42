resource "kubernetes_cluster_role_binding_v1" "owners" {
  metadata {
    name = "bakery:owners"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = "view"
  }

  subject {
    kind = "User"
    name = "owner@example.com"
  }
}
