resource "google_app_engine_application" "shop" {
  location_id   = "europe-west3"
  database_type = "CLOUD_FIRESTORE"
}

output "host" {
  value = google_app_engine_application.shop.default_hostname
}
