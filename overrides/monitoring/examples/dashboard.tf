resource "google_monitoring_dashboard" "load" {
  dashboard_json = jsonencode({
    displayName = "On call"
    gridLayout = {
      widgets = [{ title = "First steps", text = { content = "Look at the queue's length." } }]
    }
  })
}
