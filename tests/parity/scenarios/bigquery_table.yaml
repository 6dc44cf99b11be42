about: A table's columns, its deletion protection, and the requests that only views and replicas need.
ordered: true
api:
  single: true
  defaults: {type: TABLE, location: EU, numRows: '0', tableReference: {projectId: demo-project, datasetId: sales, tableId: orders}}
config: |
  resource "google_bigquery_table" "orders" {
    dataset_id = "sales"
    table_id   = "orders"
    labels     = { team = "shop" }
    schema = jsonencode([
      { name = "id", type = "INTEGER", mode = "REQUIRED" },
      { name = "note", type = "STRING", description = "<free> text" },
    ])
    time_partitioning {
      type          = "DAY"
      expiration_ms = 86400000
    }
  }
steps:
  - apply: create
  - {plan: another spelling is no change, edit: {'"INTEGER"': '"int64"'}}
  - {plan: another type replaces it, edit: {'"INTEGER"': '"STRING"'}}
  - {plan: a renamed column replaces it, edit: {'"note"': '"remark"'}}
  - apply: relax a column and add one
    edit: {', mode = "REQUIRED" },': ' }, { name = "total", type = "NUMERIC" },'}
  - apply: drop a column
    edit: {'{ name = "note", type = "STRING", description = "<free> text" },': ''}
  - import: google_bigquery_table.orders
  - apply: leave alone a column that the API added
    drift:
      - path: tables/orders
        patch: {schema: {fields: [{name: id, type: INTEGER}, {name: total, type: NUMERIC}, {name: day, type: DATE}]}}
    edit: {'labels ': "ignore_auto_generated_schema = true\n  labels "}
  - {apply: an update keeps that column, edit: {'"shop"': '"sales"'}}
  - {destroy: protection refuses, fails: deletion_protection}
  - {apply: lift the protection with no request, edit: {'labels ': "deletion_protection = false\n  labels "}}
  - destroy: deletes it
  - apply: a view gets its columns in a second request
    edit:
      'time_partitioning {': 'view {'
      'type          = "DAY"': 'query = "SELECT 1 AS id, 2.5 AS total"'
      'expiration_ms = 86400000': 'use_legacy_sql = false'
  - destroy: deletes the view
  - apply: a replica is made by a statement
    edit:
      'schema = jsonencode([': 'description = jsonencode(['
      'view {': 'table_replication_info {'
      'query = "SELECT 1 AS id, 2.5 AS total"': "source_project_id = \"omni\"\n    source_dataset_id = \"aws\""
      'use_legacy_sql = false': 'source_table_id = "orders"'
    # The stand-in runs no SQL, so what it then holds is no table.
    compare_state: false
    replan: false
