# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/service_connection_policy: attribute_to_json("network", "network")
