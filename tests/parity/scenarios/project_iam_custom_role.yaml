about: A custom role, which comes back where it was only soft-deleted.
api:
  fields: [title, description, stage, includedPermissions]
config: |
  resource "google_project_iam_custom_role" "reader" {
    role_id     = "1000001"
    title       = "Reader"
    permissions = ["storage.objects.get"]
  }
steps:
  - apply: create
  - {apply: grant more, edit: {'"storage.objects.get"': '"storage.objects.get", "storage.objects.list"'}}
  - import: google_project_iam_custom_role.reader
  - {apply: forget it at the destroy, edit: {title: "deletion_policy = \"ABANDON\"\n  title"}}
  - destroy: abandon
  - {apply: the id is taken, fails: already exists}
  - apply: bring back the deleted role
    drift: [{path: roles/1000001, patch: {deleted: true}}]
    edit: {ABANDON: DELETE}
  - destroy: destroy
    drift: [{path: roles/1000001, patch: {deleted: false}}]
