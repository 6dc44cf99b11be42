# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/parameter_version_parameter_data: read_payload("parameter_data")
  custom_import/parameter_manager_regional_parameter_version:
    - >-
      import_into(["{{%parent}}/versions/{{version}}"],
      [("name", "{{parent}}/versions/{{version}}"), ("parameter", "{{parent}}"), ("parameter_version_id", "{{version}}")])
    - locate_by_parent("location", "parameter")
  pre_create/parameter_manager_regional_parameter_version: >-
    locate_request("location", "parameter", "{{parameter}}/versions?parameter_version_id={{parameter_version_id}}")
resources:
  RegionalParameterVersion:
    samples:
      parameter: projects/{{project}}/locations/{{region}}/parameters/sample
  RegionalParameter:
    data_source: true
