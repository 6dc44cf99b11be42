resource "google_sql_user" "analyst" {
  instance = "orders"
  name     = "analyst@example.com"
  type     = "CLOUD_IAM_USER"
}
