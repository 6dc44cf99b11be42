about: A bucket's member and binding.
# The stand-in knows no PUT for a policy, so it keeps this one as an object that is there from the start.
api: {nested: [bindings]}
config: |
  resource "google_storage_bucket_iam_member" "public" {
    bucket = "assets"
    role   = "roles/storage.objectViewer"
    member = "allUsers"
    timeouts { create = "5m" }
  }
  resource "google_storage_bucket_iam_binding" "admins" {
    bucket  = "b/assets"
    role    = "roles/storage.admin"
    members = ["user:joe@example.com", "group:staff@example.com"]
    condition {
      title      = "reports"
      expression = "resource.name.startsWith('projects/_/buckets/assets/objects/reports/')"
    }
    depends_on = [google_storage_bucket_iam_member.public]
  }
  data "google_storage_bucket_iam_policy" "all" {
    bucket     = "assets"
    depends_on = [google_storage_bucket_iam_binding.admins]
  }
steps:
  - apply: create
  - apply: change the members, through a concurrent change
    edit: {"user:joe@": "user:kim@"}
    faults: [{method: PUT, path: /iam, status: 412}]
  - plan: another bucket replaces the member
    edit: {'bucket = "assets"': 'bucket = "backups"'}
  - {import: google_storage_bucket_iam_member.public, id: b/assets roles/storage.objectViewer allUsers}
  - {import: google_storage_bucket_iam_binding.admins, id: assets roles/storage.admin reports}
  - destroy: refused by the API
    fails: injected fault
    faults: [{method: PUT, path: /iam, status: 403}]
  - destroy: all
