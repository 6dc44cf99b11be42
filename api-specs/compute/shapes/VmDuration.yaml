# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  immutable: true
  send_empty_value: true
  allow_empty_object: true
  properties:
    - name: seconds
      type: Integer
      format: int64
      description: The whole seconds.
      required: true
      immutable: true
      custom_expand: send_int64
    - name: nanos
      type: Integer
      description: The nanoseconds beyond those.
      immutable: true
