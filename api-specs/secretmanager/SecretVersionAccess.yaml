# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretVersionAccess
description: The data of a secret's version, for a caller that may access it and not view it.
docs: {warning: 'The data is stored in state, as plain text.'}
data_source_only: true
base_url: projects/{{project}}/secrets/{{secret}}/versions
self_link: projects/{{project}}/secrets/{{secret}}/versions/{{version}}:access
data_source:
  required: [secret]
  optional: [isSecretDataBase64]
  optional_computed: [project, version]
  id_format: '{{name}}'
  before_read: ['take_path_apart("secret", "projects/{{project}}/secrets/{{secret}}")', latest_by_default]
  after_read: note_version
mock:
  sets: {name: 'projects/{{project}}/secrets/{{secret}}/versions/1', payload: {data: YWxwaGE=}}
parameters:
  - {name: secret, required: true, url_param_only: true, description: The secret's name or its whole path.}
  - {name: version, url_param_only: true, description: The version's number or alias. By default the latest.}
  - {name: isSecretDataBase64, type: Boolean, url_param_only: true, default_value: false, description: 'Give the data in base64, as bytes that are no text need.'}
properties:
  - {name: name, output: true, description: The version's whole path.}
  - {name: secretData, api_name: payload, output: true, sensitive: true, custom_flatten: read_accessed_data, description: The secret itself.}
