resource "google_bigquery_table" "returns" {
  dataset_id = "sales"
  table_id   = "returns"

  external_data_configuration {
    source_uris   = ["gs://acme-exports/returns/*.csv"]
    source_format = "CSV"
    autodetect    = true

    csv_options {
      quote             = "\""
      skip_leading_rows = 1
    }
  }
}
