# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  keys:
field:
  type: NestedObject
  description: Whether new objects may be encrypted with $(keys).
  properties:
    - name: restrictionMode
      type: Enum
      description: Whether such objects are refused.
      required: true
      enum_values: [NotRestricted, FullyRestricted]
    - {name: effectiveTime, type: Time, output: true, description: When this mode took effect.}
