# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Compute
display_name: Compute Engine
completes_upstream: true
versions:
  - name: ga
    base_url: https://compute.googleapis.com/compute/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
