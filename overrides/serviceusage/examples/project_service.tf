resource "google_project_service" "needed" {
  for_each = toset(["pubsub.googleapis.com", "run.googleapis.com"])

  service = each.key
}
