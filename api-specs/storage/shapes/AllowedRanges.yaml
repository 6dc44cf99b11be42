# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: Array
  description: The address ranges that are let in, such as `192.0.2.0/24`.
  required: true
  item_type: {type: String}
  item_validation: {function: string_is_ip_range}
