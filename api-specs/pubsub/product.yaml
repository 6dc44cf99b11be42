# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Pubsub
display_name: Pub/Sub
completes_upstream: true
versions:
  - name: ga
    base_url: https://pubsub.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
