resource "google_cloud_run_service" "hello" {
  name     = "hello"
  location = "us-central1"

  template {
    spec {
      containers {
        image = "us-docker.pkg.dev/cloudrun/container/hello"
      }
    }
  }
}

output "url" {
  value = google_cloud_run_service.hello.status[0].url
}
