# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: Array
  is_set: true
  item_type:
    type: NestedObject
    properties:
      - {name: name, required: true, description: The name of the flag.}
      - {name: value, required: true, description: Its value.}
