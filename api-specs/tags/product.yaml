# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Tags
display_name: Tags
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudresourcemanager.googleapis.com/v3/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
