about: A create meets a connection with other ranges, which an abandoned one stands for.
api:
  single: true
  nested: [connections]
  operations: [create, update]
  defaults: {peering: servicenetworking-googleapis-com}
config: |
  resource "google_service_networking_connection" "private" {
    network                 = "backend"
    service                 = "servicenetworking.googleapis.com"
    reserved_peering_ranges = ["first"]
    deletion_policy         = "ABANDON"
  }
steps:
  - apply: create
  - destroy: abandon it
  - apply: other ranges are refused
    faults: [&taken {method: POST, path: connections$, operation_error: Cannot modify allocated ranges in CreateConnection.}]
    edit: {'"first"': '"second"'}
    fails: allocated ranges
  - apply: update it instead
    faults: [*taken]
    drift: [{path: connections, patch: {reservedPeeringRanges: [second]}}]
    edit: {'deletion_policy         = "ABANDON"': update_on_creation_fail = true}
  - import: google_service_networking_connection.private
  - destroy: destroy
