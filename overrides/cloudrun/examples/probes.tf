resource "google_cloud_run_service" "search" {
  name     = "search"
  location = "us-central1"

  template {
    spec {
      containers {
        image = "us-docker.pkg.dev/my-project/shop/search:5.2"

        ports {
          container_port = 9000
        }

        # Allows two minutes to load the index.
        startup_probe {
          period_seconds    = 5
          failure_threshold = 24
          tcp_socket {
            port = 9000
          }
        }

        liveness_probe {
          period_seconds = 30
          http_get {
            path = "/alive"
            http_headers {
              name  = "X-Probe"
              value = "liveness"
            }
          }
        }
      }
    }
  }
}
