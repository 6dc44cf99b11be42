# yaml-language-server: $schema=../../docs/definitions.schema.json
name: CryptoKeyVersionLookup
legacy_name: google_kms_crypto_key_version
description: A version of a key, with its public half if it has one.
data_source_only: true
base_url: '{{crypto_key}}/cryptoKeyVersions'
self_link: '{{crypto_key}}/cryptoKeyVersions/{{version}}'
supports_indirect_user_project_override: true
error_retry_predicates: error_mentions(400, "PENDING_GENERATION")
data_source:
  required: [cryptoKey]
  optional: [version]
  id_format: //cloudkms.googleapis.com/v1/{{crypto_key}}/cryptoKeyVersions/{{version}}
  after_read: read_public_key
mock:
  replies:
    - {request: 'GET {{%ring}}/cryptoKeys/sample', body: {purpose: ASYMMETRIC_SIGN}}
parameters:
  - name: cryptoKey
    required: true
    url_param_only: true
    sample: projects/{{project}}/locations/{{region}}/keyRings/sample/cryptoKeys/sample
    description: The key's whole path.
  - {name: version, type: Integer, url_param_only: true, default_value: 1, description: The version's number.}
properties:
  - {name: name, output: true, description: The version's whole path.}
  - {name: state, output: true, description: 'Where it is in its life, such as `ENABLED`.'}
  - {name: protectionLevel, output: true, description: 'Where its material is kept, such as `HSM`.'}
  - {name: algorithm, output: true, description: Its algorithm.}
  - name: publicKey
    type: NestedObject
    output: true
    ignore_read: true
    description: The public half of an asymmetric key.
    properties:
      - {name: pem, output: true, description: The key in PEM.}
      - {name: algorithm, output: true, description: Its algorithm.}
