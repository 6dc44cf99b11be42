resource "google_cloud_run_service" "storefront" {
  name     = "storefront"
  location = "us-central1"

  template {
    spec {
      containers {
        image = "us-docker.pkg.dev/cloudrun/container/hello"
      }
    }
  }
}

resource "google_cloud_run_domain_mapping" "shop" {
  name     = "shop.example.com"
  location = google_cloud_run_service.storefront.location

  metadata {
    namespace = google_cloud_run_service.storefront.project
  }

  spec {
    route_name = google_cloud_run_service.storefront.name
  }
}

output "dns_records" {
  value = google_cloud_run_domain_mapping.shop.status[0].resource_records
}
