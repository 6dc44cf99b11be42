resource "google_storage_bucket" "logs" {
  name                        = "acme-request-logs"
  location                    = "EU"
  uniform_bucket_level_access = true

  lifecycle_rule {
    condition {
      age = 90
    }
    action {
      type = "Delete"
    }
  }
}
