resource "google_app_engine_firewall_rule" "office" {
  priority     = 100
  action       = "ALLOW"
  source_range = "203.0.113.0/24"
  description  = "The office network"
}

resource "google_app_engine_firewall_rule" "everyone_else" {
  priority     = 200
  action       = "DENY"
  source_range = "*"
}
