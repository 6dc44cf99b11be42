# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_import/resource_manager_capability: import_by(["{{%parent}}/capabilities/{{%capability_name}}"])
