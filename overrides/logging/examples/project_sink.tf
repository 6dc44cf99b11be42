resource "google_logging_project_sink" "errors" {
  name        = "errors"
  destination = "storage.googleapis.com/acme-error-archive"
  filter      = "severity >= ERROR"

  exclusions {
    name   = "staging"
    filter = "resource.labels.namespace_name = \"staging\""
  }
}

# Grant this principal roles/storage.objectCreator on the bucket.
output "writer" {
  value = google_logging_project_sink.errors.writer_identity
}
