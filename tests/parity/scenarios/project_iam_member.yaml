about: A project's members, binding and audit config, which share one policy.
settings: |
  batching {
    enable_batching = true
    send_after      = "10ms"
  }
config: |
  resource "google_project_iam_member" "viewer" {
    project = "demo-project"
    role    = "roles/viewer"
    member  = "user:Jane@example.com"
  }
  resource "google_project_iam_audit_config" "storage" {
    project = "demo-project"
    service = "storage.googleapis.com"
    audit_log_config {
      log_type         = "DATA_READ"
      exempted_members = ["user:a@example.com", "user:b@example.com", "group:c@example.com"]
    }
    depends_on = [google_project_iam_member.viewer]
  }
  resource "google_project_iam_binding" "editors" {
    project = "projects/demo-project"
    role    = "roles/editor"
    members = ["user:joe@example.com", "group:staff@example.com"]
    condition {
      title      = "until 2030"
      expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
    }
    depends_on = [google_project_iam_audit_config.storage]
  }
  data "google_project_iam_policy" "all" {
    project    = "demo-project"
    depends_on = [google_project_iam_binding.editors]
  }
steps:
  - apply: create
  - apply: change the members, through a concurrent change
    edit: {"user:joe@": "user:kim@"}
    faults: [{method: POST, path: ":setIamPolicy", status: 409}]
  - apply: log another kind of access
    edit: {DATA_READ: DATA_WRITE}
  - plan: the project's short name is no change
    edit: {'"projects/demo-project"': '"demo-project"'}
  - plan: a deleted principal is refused
    fails: deleted principal
    edit: {"user:Jane@": "deleted:user:jane@"}
  - {import: google_project_iam_member.viewer, id: demo-project roles/viewer user:jane@example.com}
  - {import: google_project_iam_binding.editors, id: demo-project roles/editor until 2030}
  - {import: google_project_iam_audit_config.storage, id: demo-project storage.googleapis.com}
  - destroy: refused by the API
    fails: injected fault
    faults: [{method: POST, path: ":setIamPolicy", status: 403}]
  - destroy: all
