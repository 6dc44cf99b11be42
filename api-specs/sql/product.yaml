# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SQL
display_name: Cloud SQL
completes_upstream: true
versions:
  - name: ga
    base_url: https://sqladmin.googleapis.com/sql/v1beta4/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
