# yaml-language-server: $schema=../../docs/definitions.schema.json
name: CloudAsset
display_name: Cloud Asset Inventory
completes_upstream: true
versions:
  - name: ga
    base_url: https://cloudasset.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
