# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretManagerRegional
display_name: Secret Manager
legacy_name: secret_manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://secretmanager.{{location}}.rep.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
