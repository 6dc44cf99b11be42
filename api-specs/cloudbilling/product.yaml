# yaml-language-server: $schema=../../docs/definitions.schema.json
name: CloudBilling
display_name: Cloud Billing
legacy_name: billing
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudbilling.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
