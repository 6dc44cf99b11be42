# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretVersionLookup
legacy_name: google_secret_manager_secret_version
description: A version of a secret, with its data.
docs: {warning: 'The data is stored in state, as plain text.'}
data_source_only: true
base_url: projects/{{project}}/secrets/{{secret}}/versions
self_link: projects/{{project}}/secrets/{{secret}}/versions/{{version}}
data_source:
  required: [secret]
  optional: [isSecretDataBase64, fetchSecretData]
  optional_computed: [project, version]
  id_format: '{{name}}'
  before_read: ['take_path_apart("secret", "projects/{{project}}/secrets/{{secret}}")', latest_by_default]
  after_read: [access_unless_declined, note_version]
mock:
  sets: {state: ENABLED, payload: {data: YWxwaGE=}}
parameters:
  - {name: secret, required: true, url_param_only: true, description: The secret's name or its whole path.}
  - {name: version, url_param_only: true, description: The version's number or alias. By default the latest.}
  - {name: isSecretDataBase64, type: Boolean, url_param_only: true, default_value: false, description: 'Give the data in base64, as bytes that are no text need.'}
  - {name: fetchSecretData, type: Boolean, url_param_only: true, default_value: true, description: 'Read the data too, which takes a permission of its own.'}
properties:
  - {name: name, output: true, description: The version's whole path.}
  - {name: secretData, output: true, sensitive: true, ignore_read: true, description: The secret itself.}
  - {name: createTime, type: Time, output: true, description: When it was added.}
  - {name: destroyTime, type: Time, output: true, description: When it was destroyed.}
  - {name: enabled, api_name: state, type: Boolean, output: true, custom_flatten: read_equals("ENABLED"), description: Whether its data can be read.}
