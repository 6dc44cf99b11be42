resource "kubernetes_secret_v1" "till" {
  metadata {
    name = "till"
  }

  type = "kubernetes.io/basic-auth"

  data = {
    username = "cashier"
    password = "replace-me"
  }
}
