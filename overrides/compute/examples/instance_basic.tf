resource "google_compute_instance" "web" {
  name                      = "web"
  machine_type              = "e2-small"
  tags                      = ["http"]
  allow_stopping_for_update = true

  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
      size  = 20
    }
  }

  network_interface {
    network = "default"
    access_config {}
  }

  metadata = {
    enable-oslogin = "TRUE"
  }
}
