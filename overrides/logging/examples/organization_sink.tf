resource "google_logging_organization_sink" "audit" {
  name             = "audit"
  org_id           = "123456789012"
  include_children = true
  destination      = "bigquery.googleapis.com/projects/acme-security/datasets/audit"
  filter           = "logName:\"cloudaudit.googleapis.com\""

  bigquery_options {
    use_partitioned_tables = true
  }
}
