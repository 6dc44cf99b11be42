# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Dataproc
display_name: Dataproc
completes_upstream: true
versions:
  - name: ga
    base_url: https://dataproc.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
