resource "google_dns_record_set" "mail" {
  managed_zone = "acme"
  name         = "example.com."
  type         = "MX"
  ttl          = 3600
  rrdatas      = ["10 mail.example.com.", "20 spare.example.com."]
}
