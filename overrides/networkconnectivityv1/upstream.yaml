# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/service_connection_policy: attribute_to_json("network", "network")
  custom_delete/internal_range_retry: delete_once_released
