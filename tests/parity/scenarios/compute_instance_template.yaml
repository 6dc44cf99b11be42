about: A template with several disks, which every change replaces.
api: {operations: [create, delete], single: true}
config: |
  resource "google_compute_instance_template" "web" {
    name                    = "web"
    machine_type            = "e2-small"
    tags                    = ["http"]
    metadata                = { enable-oslogin = "TRUE" }
    metadata_startup_script = "echo ready"
    disk {
      source_image = "https://www.googleapis.com/compute/v1/projects/debian-cloud/global/images/debian-12-v1"
    }
    disk {
      source      = "shared"
      auto_delete = false
    }
    disk {
      type         = "SCRATCH"
      disk_type    = "local-ssd"
      disk_size_gb = 375
      interface    = "NVME"
    }
    network_interface {
      subnetwork = "front"
      access_config {}
    }
    service_account {
      scopes = ["storage-ro", "cloud-platform"]
    }
    # more
  }
steps:
  - apply: create
  - plan: a local SSD has a fixed size
    edit: {'375': '100'}
    fails: SCRATCH
  - apply: a label replaces it
    edit: {'# more': 'labels = { team = "shop" }'}
  - apply: so does another machine type
    edit: {e2-small: e2-medium}
  - {import: google_compute_instance_template.web, id: demo-project/0}
  - destroy: a failed operation keeps it
    faults: [{method: DELETE, path: instanceTemplates/web, operation_error: The template is in use}]
    fails: The template is in use
  - destroy: all
