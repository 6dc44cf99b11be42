resource "google_storage_notification" "uploads" {
  bucket             = "acme-invoices"
  topic              = "projects/acme/topics/new-invoices"
  payload_format     = "JSON_API_V1"
  event_types        = ["OBJECT_FINALIZE"]
  object_name_prefix = "inbox/"
}
