# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  description: >-
    The connection whose credentials reach the storage, as `PROJECT.LOCATION.NAME` or
    `projects/PROJECT/locations/LOCATION/connections/NAME`.
  diff_suppress_func: same_connection
  sample: ['{{project}}.us.lake', '{{project}}.us.pond']
