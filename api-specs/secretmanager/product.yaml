# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretManager
display_name: Secret Manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://secretmanager.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
