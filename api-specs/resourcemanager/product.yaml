# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ResourceManager
display_name: Resource Manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudresourcemanager.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
