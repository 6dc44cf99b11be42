# yaml-language-server: $schema=../../docs/definitions.schema.json
name: KMS
display_name: Cloud KMS
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudkms.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
