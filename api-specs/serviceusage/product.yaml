# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ServiceUsage
display_name: Service Usage
completes_upstream: true
versions:
  - name: ga
    base_url: https://serviceusage.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
