about: A bucket's main changes, the locking of its retention policy, and its destroy.
api:
  defaults: {id: acme-logs, projectNumber: '123456789012', metageneration: '1', selfLink: 'https://www.googleapis.com/storage/v1/b/acme-logs'}
config: |
  resource "google_storage_bucket" "logs" {
    name     = "acme-logs"
    location = "EU"
    labels   = { team = "ops", tier = "cold" }
    lifecycle_rule {
      condition {
        age        = 30
        with_state = "LIVE"
      }
      action {
        type          = "SetStorageClass"
        storage_class = "NEARLINE"
      }
    }
    lifecycle_rule {
      condition { num_newer_versions = 3 }
      action { type = "Delete" }
    }
    # more
    deletion_policy = "DELETE"
  }

steps:
  - apply: create
  - {import: google_storage_bucket.logs, id: demo-project/acme-logs}
  - {import: google_storage_bucket.logs, id: acme-logs}
  - {apply: other conditions, edit: {"age        = 30": "send_age_if_zero = true", "num_newer_versions = 3": "num_newer_versions = 5"}}
  - {apply: any state, edit: {'with_state = "LIVE"': ""}}
  - {apply: versions and a website, edit: {"# more": "versioning { enabled = true }\nwebsite { main_page_suffix = \"index.html\" }\ncors { origin = [\"*\"] }\n# more"}}
  - {apply: a label less, replan: false, edit: {', tier = "cold"': ""}}
  - apply: a retention policy
    drift: [{path: b/acme-logs, patch: {labels: {tier: null}}}]
    edit: {"# more": "retention_policy {\nretention_period = 3600\nis_locked = false\n}\n# more"}
  - {apply: lock it, edit: {"is_locked = false": "is_locked = true"}, replan: false}
  - {plan: unlock it, edit: {"is_locked = true": "is_locked = false"}}
  - {plan: another region, edit: {'"EU"': '"us"'}}
  - {plan: the region in small letters, edit: {'"EU"': '"eu"'}}
  - {apply: protect it, edit: {'"DELETE"': '"PREVENT"'}}
  - {destroy: refused by the policy, fails: deletion_policy}
  - {apply: release it, edit: {'"PREVENT"': '"DELETE"'}}
  - destroy: for good
