resource "google_service_networking_peered_dns_domain" "internal" {
  name       = "internal"
  network    = "backend"
  dns_suffix = "corp.example.com."
}
