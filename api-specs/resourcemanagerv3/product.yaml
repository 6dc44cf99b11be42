# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ResourceManagerV3
display_name: Resource Manager
legacy_name: resource_manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudresourcemanager.googleapis.com/v3/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
