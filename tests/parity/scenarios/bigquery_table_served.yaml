about: What the API says of a table beyond its columns. Drift stands for the statement that makes a replica.
api:
  single: true
  defaults: {type: TABLE, location: EU, numRows: '0', tableReference: {projectId: demo-project, datasetId: sales, tableId: orders}}
config: |
  resource "google_bigquery_table" "orders" {
    dataset_id          = "sales"
    table_id            = "orders"
    deletion_protection = false
    schema = jsonencode([{ name = "id", type = "INTEGER" }, { name = "note", type = "STRING" }])
  }
steps:
  - apply: create
  - plan: a dropped column is an update
    edit: {', { name = "note", type = "STRING" }': ''}
  - apply: a replica is read
    drift:
      - path: tables/orders
        patch:
          tableReplicationInfo:
            sourceTable: {projectId: omni, datasetId: aws, tableId: orders}
            replicationIntervalMs: '600000'
    edit:
      'schema = jsonencode([{ name = "id", type = "INTEGER" }, { name = "note", type = "STRING" }])': |
        table_replication_info {
          source_project_id       = "omni"
          source_dataset_id       = "aws"
          source_table_id         = "orders"
          replication_interval_ms = 600000
        }
  - import: google_bigquery_table.orders
  - {plan: another source replaces it, edit: {'"aws"': '"azure"'}}
  - destroy: destroy
