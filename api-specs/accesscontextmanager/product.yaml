# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AccessContextManager
display_name: Access Context Manager
completes_upstream: true
versions:
  - name: ga
    base_url: https://accesscontextmanager.googleapis.com/v1/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
