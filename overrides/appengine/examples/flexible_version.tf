resource "google_app_engine_flexible_app_version" "renderer" {
  service    = "renderer"
  version_id = "v1"
  runtime    = "custom"

  deployment {
    container {
      image = "us-docker.pkg.dev/my-project/shop/renderer:1.0"
    }
  }

  resources {
    cpu       = 2
    memory_gb = 3.5
  }

  readiness_check {
    path = "/ready"
  }

  liveness_check {
    path = "/alive"
  }

  automatic_scaling {
    max_total_instances = 6
    cpu_utilization {
      target_utilization = 0.7
    }
  }
}
