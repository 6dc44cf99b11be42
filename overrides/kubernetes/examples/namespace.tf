resource "kubernetes_namespace_v1" "bakery" {
  metadata {
    name = "bakery"

    labels = {
      stage = "trial"
    }
  }
}
