# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Logging
display_name: Cloud Logging
completes_upstream: true
versions:
  - name: ga
    base_url: https://logging.googleapis.com/v2/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
