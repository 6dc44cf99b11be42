resource "google_sql_ssl_cert" "checkout" {
  instance    = "orders"
  common_name = "checkout"
}
