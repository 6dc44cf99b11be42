# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RegionalParameterVersionLookup
legacy_name: google_parameter_manager_regional_parameter_version
description: A version of a regional parameter, with its data. One that is disabled is an error.
data_source_only: true
base_url: projects/{{project}}/locations/{{location}}/parameters/{{parameter}}/versions
self_link: projects/{{project}}/locations/{{location}}/parameters/{{parameter}}/versions/{{parameter_version_id}}
data_source:
  required: [parameter, parameterVersionId]
  optional: []
  optional_computed: [project, location]
  id_format: '{{name}}'
  before_read: take_path_apart("parameter", "projects/{{project}}/locations/{{location}}/parameters/{{parameter}}")
  after_read: refuse_disabled_version
mock:
  sets: {disabled: false, payload: {data: YWxwaGE=}}
parameters:
  - {name: location, url_param_only: true, sample: us-central1, description: 'The parameter''s region, unless `parameter` is a path.'}
  - {name: parameter, required: true, url_param_only: true, description: The parameter's name or its whole path.}
  - {name: parameterVersionId, required: true, url_param_only: true, description: The version's name.}
properties:
  - {name: name, output: true, description: The version's whole path.}
  - {name: parameterData, api_name: payload, output: true, sensitive: true, custom_flatten: read_accessed_data, description: Its data.}
  - {name: disabled, type: Boolean, output: true, description: Always false.}
  - {name: kmsKeyVersion, output: true, description: The version of the customer's key that protects it.}
  - {name: createTime, type: Time, output: true, description: When it was added.}
  - {name: updateTime, type: Time, output: true, description: When it last changed.}
