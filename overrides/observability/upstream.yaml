# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/observability_folder_settings: mask_configured_settings
  pre_create/observability_organization_settings: mask_configured_settings
  pre_create/observability_project_settings: mask_configured_settings
