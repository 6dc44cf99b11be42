variable "environment" {
  type = map(string)
  default = {
    CURRENCY  = "EUR"
    LOG_LEVEL = "info"
  }
}

resource "google_cloud_run_service" "checkout" {
  name                       = "checkout"
  location                   = "europe-west1"
  autogenerate_revision_name = true

  metadata {
    labels = { team = "payments" }
  }

  template {
    spec {
      containers {
        image = "europe-docker.pkg.dev/my-project/shop/checkout:1.4"

        dynamic "env" {
          for_each = var.environment
          content {
            name  = env.key
            value = env.value
          }
        }

        resources {
          limits = { cpu = "2", memory = "1Gi" }
        }
      }
    }
  }
}
