# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ParameterManagerRegional
display_name: Parameter Manager
legacy_name: parameter_manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://parametermanager.{{location}}.rep.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
