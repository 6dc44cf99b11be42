# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  object:
field:
  name: deleteRule
  api_name: autoDelete
  description: >-
    `NEVER` only detaches the $(object) when its instance is deleted for good, and `ON_PERMANENT_INSTANCE_DELETION` deletes it too.
  default_value: NEVER
  validation: {function: 'string_in_slice(["NEVER", "ON_PERMANENT_INSTANCE_DELETION"], true)'}
