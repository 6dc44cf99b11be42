# yaml-language-server: $schema=../../../docs/definitions.schema.json
# An enum for which empty text is no way to leave it unset.
field:
  type: Enum
  validation: {function: string_is_not_empty}
