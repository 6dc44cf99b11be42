# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/parameter_version_parameter_data: read_payload("parameter_data")
  custom_import/parameter_manager_parameter_version: >-
    import_into(["{{%parent}}/versions/{{version}}"],
    [("name", "{{parent}}/versions/{{version}}"), ("parameter", "{{parent}}"), ("parameter_version_id", "{{version}}")])
resources:
  ParameterVersion:
    samples:
      parameter: projects/{{project}}/locations/global/parameters/sample
  Parameter:
    data_source: true
