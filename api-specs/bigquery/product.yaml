# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BigQuery
display_name: BigQuery
legacy_name: bigquery
completes_upstream: true
versions:
  - name: ga
    base_url: https://bigquery.googleapis.com/bigquery/v2/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
