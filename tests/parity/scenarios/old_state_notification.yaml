about: The state that release 4.22.0 wrote of a notification is upgraded.
api:
  defaults: {id: '1000001', selfLink: 'https://www.googleapis.com/storage/v1/b/acme-logs/notificationConfigs/1000001'}
config: |
  resource "google_storage_notification" "uploads" {
    bucket            = "acme-logs"
    topic             = "projects/demo-project/topics/uploads"
    payload_format    = "JSON_API_V1"
    event_types       = ["OBJECT_FINALIZE"]
    custom_attributes = { team = "ops" }
  }
steps:
  - {apply: create with the old release, release: 4.22.0, replan: false}
  - apply: refresh with the new
  - destroy: all
