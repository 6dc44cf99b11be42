resource "google_project" "shop" {
  project_id      = "acme-shop-staging"
  name            = "Shop staging"
  org_id          = "123456789"
  billing_account = "000000-000000-00000A"

  auto_create_network = false
  deletion_policy     = "DELETE"
}
