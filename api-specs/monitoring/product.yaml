# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Monitoring
display_name: Cloud Monitoring
completes_upstream: true
versions:
  - name: ga
    base_url: https://monitoring.googleapis.com/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
