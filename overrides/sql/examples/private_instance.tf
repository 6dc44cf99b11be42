# The network needs a google_service_networking_connection first.
resource "google_sql_database_instance" "ledger" {
  name             = "ledger"
  database_version = "MYSQL_8_0"

  settings {
    tier = "db-g1-small"

    ip_configuration {
      ipv4_enabled    = false
      private_network = "projects/my-project/global/networks/backend"
      ssl_mode        = "ENCRYPTED_ONLY"
    }
  }

  deletion_protection = false
}
