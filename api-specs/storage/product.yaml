# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Storage
display_name: Cloud Storage
completes_upstream: true
versions:
  - name: ga
    base_url: https://storage.googleapis.com/storage/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
