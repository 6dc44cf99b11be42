# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_delete/firebase_app_deletion_policy: remove_app
  pre_create/firebase_project: adopt_enabled_project
