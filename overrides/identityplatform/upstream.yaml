# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_create/identity_platform_config: initialize_config
  # The API leaves out a switch that is off, and some objects in which all are.
  custom_flatten/identity_platform_config_anonymous: read_empty_as_block
  custom_flatten/identity_platform_config_client_permissions: read_empty_as_block
  custom_flatten/identity_platform_config_logging: read_empty_as_block
  custom_flatten/identity_platform_config_multi_tenant: read_empty_as_block
  custom_flatten/identity_platform_config_email: read_as_block
  custom_flatten/identity_platform_config_forward_inbound_credentials: read_as_block
  custom_flatten/identity_platform_config_phone_number: read_as_block
