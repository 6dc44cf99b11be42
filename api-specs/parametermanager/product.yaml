# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ParameterManager
display_name: Parameter Manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://parametermanager.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
