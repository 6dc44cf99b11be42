# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  acceleratorTypeCustomizeDiff: plan_default_accelerator
  tpuServiceAccountAddedScopesSuppress: keep_added_scope
