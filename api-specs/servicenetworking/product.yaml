# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ServiceNetworking
display_name: Service Networking
completes_upstream: true
versions:
  - name: ga
    base_url: https://servicenetworking.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
