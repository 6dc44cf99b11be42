# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/gkehub_existing_feature: adopt_existing_feature
  pre_delete/gkehub_existing_feature: reset_permanent_feature
