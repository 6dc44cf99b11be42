# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/firebasedataconnect_service: force_by_policy
