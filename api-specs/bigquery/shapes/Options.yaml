# yaml-language-server: $schema=../../../docs/definitions.schema.json
# An object that counts as soon as it is there, even with nothing but zeros.
field:
  type: NestedObject
  send_empty_value: true
  allow_empty_object: true
