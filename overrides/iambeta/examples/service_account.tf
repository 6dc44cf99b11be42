resource "google_service_account" "builder" {
  account_id   = "builder"
  display_name = "Builds and ships releases"
}

output "member" {
  value = google_service_account.builder.member
}
