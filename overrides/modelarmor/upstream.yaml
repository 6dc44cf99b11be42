# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/modelarmor_template_template_metadata: flatten_metadata
  pre_update/modelarmor_template: send_cleared_metadata
