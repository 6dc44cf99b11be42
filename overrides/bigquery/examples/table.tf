resource "google_bigquery_table" "orders" {
  dataset_id = "sales"
  table_id   = "orders"
  clustering = ["customer"]

  schema = jsonencode([
    { name = "placed", type = "TIMESTAMP", mode = "REQUIRED" },
    { name = "customer", type = "STRING" },
    { name = "total", type = "NUMERIC", description = "In euros, with tax" },
  ])

  time_partitioning {
    type  = "DAY"
    field = "placed"
  }
}

resource "google_bigquery_table" "large_orders" {
  dataset_id          = "sales"
  table_id            = "large_orders"
  deletion_protection = false

  view {
    query          = "SELECT * FROM sales.${google_bigquery_table.orders.table_id} WHERE total > 1000"
    use_legacy_sql = false
  }
}
