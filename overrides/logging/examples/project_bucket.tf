resource "google_logging_project_bucket_config" "payments" {
  project          = "acme-shop"
  location         = "europe-west1"
  bucket_id        = "payments"
  retention_days   = 400
  enable_analytics = true

  index_configs {
    field_path = "jsonPayload.order"
    type       = "INDEX_TYPE_STRING"
  }
}
