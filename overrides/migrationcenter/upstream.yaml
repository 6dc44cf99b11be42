# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_delete/clear_migration_center_settings: clear_preferences
