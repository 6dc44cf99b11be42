# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_update/firebase_remote_config_remote_config: overwrite_any_version
