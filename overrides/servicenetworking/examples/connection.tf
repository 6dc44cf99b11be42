# The range is a google_compute_global_address with the purpose VPC_PEERING.
resource "google_service_networking_connection" "backend" {
  network                 = "projects/my-project/global/networks/backend"
  service                 = "servicenetworking.googleapis.com"
  reserved_peering_ranges = ["managed-services"]
}
