about: Enabling a service, and disabling it only where that is asked for.
api:
  single: true
  nested: [services]
  operations: [create, update]
  defaults:
    services: [{name: projects/123456789012/services/pubsub.googleapis.com}]
settings: |
  batching {
    send_after = "100ms"
  }
config: |
  resource "google_project_service" "pubsub" {
    service         = "pubsub.googleapis.com"
    deletion_policy = "PREVENT"
  }
steps:
  - {plan: no domain, edit: {pubsub.googleapis.com: pubsub}, fails: domain}
  - apply: enable, while another change is under way
    faults: [{method: POST, path: enable, status: 400, message: Another activation or deactivation is in progress}]
  - {plan: the project's path is no change, edit: {'service  ': "project = \"projects/demo-project\"\n  service  "}}
  - import: google_project_service.pubsub
  - {destroy: prevented, fails: deletion_policy}
  - {apply: allow the destroy, edit: {PREVENT: DELETE}}
  - destroy: the service stays enabled
  - apply: take over the enabled service
    edit: {'"DELETE"': "\"DELETE\"\n  disable_on_destroy = true\n  disable_dependent_services = true"}
  - destroy: disable
