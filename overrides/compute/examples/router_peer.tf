resource "google_compute_router_interface" "office" {
  name       = "office"
  router     = "edge"
  region     = "us-central1"
  vpn_tunnel = "office"
  ip_range   = "169.254.10.1/30"
}

resource "google_compute_router_peer" "office" {
  name            = "office"
  router          = "edge"
  region          = "us-central1"
  interface       = google_compute_router_interface.office.name
  peer_ip_address = "169.254.10.2"
  peer_asn        = 65010
}
