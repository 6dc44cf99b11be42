# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Bigtable
display_name: Bigtable
completes_upstream: true
versions:
  - name: ga
    base_url: https://bigtableadmin.googleapis.com/v2/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
