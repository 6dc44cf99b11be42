# Both versions are deployed already. A cookie keeps each visitor on one of them.
resource "google_app_engine_service_split_traffic" "reports" {
  service = "reports"

  split {
    shard_by = "COOKIE"
    allocations = {
      v1 = 0.9
      v2 = 0.1
    }
  }
}
