# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/integration_connectors_connection: settle_after_write
  post_update/integration_connectors_connection: settle_after_write
  post_import/integration_connectors_connection: settle
