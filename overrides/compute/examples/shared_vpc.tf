resource "google_compute_shared_vpc_host_project" "networks" {
  project = "networks-project"
}

resource "google_compute_shared_vpc_service_project" "shop" {
  host_project    = google_compute_shared_vpc_host_project.networks.project
  service_project = "shop-project"
}
