resource "google_logging_project_exclusion" "health_checks" {
  name        = "health-checks"
  description = "Probes that passed"
  filter      = "httpRequest.requestUrl:\"/healthz\" AND httpRequest.status = 200"
}
