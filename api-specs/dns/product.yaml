# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DNS
display_name: Cloud DNS
completes_upstream: true
versions:
  - name: ga
    base_url: https://dns.googleapis.com/dns/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
