resource "google_folder" "teams" {
  display_name        = "Teams"
  parent              = "organizations/123456789"
  deletion_protection = false
}

resource "google_folder" "payments" {
  display_name        = "Payments"
  parent              = google_folder.teams.name
  deletion_protection = false
}
