resource "google_project_iam_custom_role" "restarter" {
  role_id     = "instanceRestarter"
  title       = "Instance restarter"
  permissions = ["compute.instances.start", "compute.instances.stop"]
}
