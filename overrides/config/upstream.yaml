# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Infrastructure Manager.
hooks:
  custom_expand/config_input_value: send_json_text
  custom_flatten/config_input_value: read_json_text

resources:
  Deployment:
    samples:
      terraformBlueprint.inputValues.inputValue: ['"small"', '{"size":2}']
