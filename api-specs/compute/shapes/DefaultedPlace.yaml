# yaml-language-server: $schema=../../../docs/definitions.schema.json
# The zone or the region in an object's URL.
parameters:
  place:
field:
  name: $(place)
  description: The $(place) that it is in. By default, the provider's.
  url_param_only: true
  ignore_read: true
  default_from_api: true
  immutable: true
