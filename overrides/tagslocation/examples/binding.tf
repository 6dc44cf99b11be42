resource "google_tags_location_tag_binding" "production" {
  location  = "europe-west1"
  parent    = "//run.googleapis.com/projects/123456789012/locations/europe-west1/services/shop"
  tag_value = "acme-shop/environment/production"
}
