# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  properties:
    - {name: name, description: The name by which backend services know the port., required: true}
    - {name: port, type: Integer, description: The port's number., required: true}
