resource "google_sql_database_instance" "reports" {
  name                 = "reports"
  database_version     = "POSTGRES_17"
  region               = "europe-west1"
  master_instance_name = "orders"

  settings {
    edition = "ENTERPRISE"
    tier    = "db-custom-2-7680"
  }

  deletion_protection = false
}
