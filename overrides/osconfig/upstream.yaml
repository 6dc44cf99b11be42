# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/os_config_patch_deployment_recurring_schedule_time_of_day: read_empty_as_block
  decoders/os_config_patch_deployment: decode_deployment
  encoders/os_config_patch_deployment: encode_deployment
