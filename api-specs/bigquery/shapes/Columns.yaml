# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  default_from_api: true
  validation: {function: is_column_list}
  state_func: normalize_json
  diff_suppress_func: same_columns
  sample:
    - '[{"name":"id","type":"INTEGER"}]'
    - '[{"name":"id","type":"INTEGER"},{"name":"note","type":"STRING"}]'
