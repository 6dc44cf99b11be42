about: An instance through the changes that it takes while running and while stopped, and its deletion protection.
api:
  operations: [create, update, delete]
  defaults:
    id: '7'
    status: RUNNING
    zone: https://www.googleapis.com/compute/v1/projects/demo-project/zones/us-central1-a
config: |
  resource "google_compute_instance" "web" {
    name                = "web"
    machine_type        = "e2-small"
    deletion_protection = true
    labels              = { team = "shop" }
    boot_disk {
      source = "boot"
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
  # The stand-in has neither zones nor disks, so a fault with the status 200 answers for them.
  - apply: create
    replan: false
    faults: &neighbours
      - {method: GET, path: 'zones/us-central1-a$', status: 200, times: 99}
      - {method: GET, path: disks/boot, status: 200, times: 99}
  - apply: labels and a description change while it runs
    edit: {'"shop"': '"sales"', '# more': "description = \"The shop\"\n# more"}
    replan: false
    faults: *neighbours
  - apply: another machine type needs leave to stop it
    edit: {e2-small: e2-medium}
    fails: allow_stopping_for_update
    replan: false
    faults: *neighbours
  - apply: it is stopped, changed and started
    edit: {'# more': "allow_stopping_for_update = true\n# more"}
    replan: false
    faults: *neighbours
  - plan: a startup script would replace it
    edit: {'# more': 'metadata_startup_script = "echo ready"'}
    faults: *neighbours
  - import: google_compute_instance.web
    id: demo-project/us-central1-a/web
    faults: *neighbours
  - destroy: protection refuses it
    fails: deletion_protection
    faults: *neighbours
  - apply: lift the protection, and stop it
    edit: {'deletion_protection = true': 'desired_status = "TERMINATED"'}
    replan: false
    faults: *neighbours
  - destroy: all
    drift: [{path: instances/web, patch: {deletionProtection: false, status: TERMINATED}}]
    faults: *neighbours
