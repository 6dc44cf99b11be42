# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Spanner
display_name: Spanner
completes_upstream: true
versions:
  - name: ga
    base_url: https://spanner.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
