resource "google_storage_bucket_object" "page" {
  bucket       = "acme-site"
  name         = "status/index.html"
  content      = "<p>All is well.</p>"
  content_type = "text/html"
}
