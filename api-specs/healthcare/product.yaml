# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Healthcare
display_name: Cloud Healthcare
completes_upstream: true
versions:
  - name: ga
    base_url: https://healthcare.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
