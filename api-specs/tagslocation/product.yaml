# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TagsLocation
display_name: Tags
completes_upstream: true
versions:
  - name: ga
    base_url: https://{{location}}-cloudresourcemanager.googleapis.com/v3/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
