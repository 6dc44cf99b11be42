about: The state that release 4.22.0 wrote of a bucket and of a Bigtable table's member is upgraded.
api:
  defaults: {id: acme-logs, projectNumber: '123456789012', metageneration: '1'}
config: |
  resource "google_storage_bucket" "logs" {
    name     = "acme-logs"
    location = "EU"
    labels   = { team = "ops" }
    retention_policy { retention_period = 3600 }
    lifecycle_rule {
      condition { age = 30 }
      action { type = "Delete" }
    }
  }

  resource "google_bigtable_table_iam_member" "reader" {
    instance = "main"
    table    = "orders"
    role     = "roles/bigtable.reader"
    member   = "group:shop@example.com"
  }
steps:
  - {apply: create with the old release, release: 4.22.0, replan: false}
  - {apply: update with the new, edit: {'age = 30': age = 60, 'instance =': instance_name =}}
  - destroy: all
