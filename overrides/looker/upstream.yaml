# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/looker_instance: force_by_policy
