# Sends a tenth of the requests to a new revision. The revision catalog-stable was deployed earlier.
resource "google_cloud_run_service" "catalog" {
  name     = "catalog"
  location = "us-central1"

  template {
    metadata {
      name = "catalog-canary"
    }
    spec {
      containers {
        image = "us-docker.pkg.dev/my-project/shop/catalog:3.1"
      }
    }
  }

  traffic {
    revision_name = "catalog-stable"
    percent       = 90
  }

  traffic {
    revision_name = "catalog-canary"
    percent       = 10
    tag           = "canary"
  }
}
