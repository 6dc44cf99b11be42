# yaml-language-server: $schema=../../docs/definitions.schema.json
name: IAMBeta
display_name: IAM
legacy_name: iam
completes_upstream: true
versions:
  - name: ga
    base_url: https://iam.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
