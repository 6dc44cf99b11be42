# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RegionalSecretVersionLookup
legacy_name: google_secret_manager_regional_secret_version
description: A version of a regional secret, with its data.
docs: {warning: 'The data is stored in state, as plain text.'}
data_source_only: true
base_url: projects/{{project}}/locations/{{location}}/secrets/{{secret}}/versions
self_link: projects/{{project}}/locations/{{location}}/secrets/{{secret}}/versions/{{version}}
data_source:
  required: [secret]
  optional: [isSecretDataBase64]
  optional_computed: [project, location, version]
  id_format: '{{name}}'
  before_read: ['take_path_apart("secret", "projects/{{project}}/locations/{{location}}/secrets/{{secret}}")', latest_by_default]
  after_read: [access_version, note_version]
mock:
  sets: {state: ENABLED, payload: {data: YWxwaGE=}}
parameters:
  - {name: location, url_param_only: true, sample: us-central1, description: 'The secret''s region, unless `secret` is a path.'}
  - {name: secret, required: true, url_param_only: true, description: The secret's name or its whole path.}
  - {name: version, url_param_only: true, description: The version's number or alias. By default the latest.}
  - {name: isSecretDataBase64, type: Boolean, url_param_only: true, default_value: false, description: 'Give the data in base64, as bytes that are no text need.'}
properties:
  - {name: name, output: true, description: The version's whole path.}
  - {name: secretData, output: true, sensitive: true, ignore_read: true, description: The secret itself.}
  - {name: createTime, type: Time, output: true, description: When it was added.}
  - {name: destroyTime, type: Time, output: true, description: When it was destroyed.}
  - {name: enabled, api_name: state, type: Boolean, output: true, custom_flatten: read_equals("ENABLED"), description: Whether its data can be read.}
  - name: customerManagedEncryption
    type: NestedObject
    output: true
    description: The customer's key that protects it.
    properties:
      - {name: kmsKeyVersionName, output: true, description: The whole path of the key's version.}
