# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/workstations_config_confidential_instance: read_as_block
  custom_flatten/workstations_config_shielded_instance: read_as_block
