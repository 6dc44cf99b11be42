# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretCiphertextLookup
legacy_name: google_kms_secret_ciphertext
description: Encrypts a text with a key. Each read gives another ciphertext.
data_source_only: true
base_url: '{{crypto_key}}'
self_link: '{{crypto_key}}:encrypt'
read_verb: POST
custom_code: {pre_read: send_plaintext}
data_source:
  required: [cryptoKey, plaintext]
  id_format: '{{crypto_key}}'
  deprecation_message: Use the resource `google_kms_secret_ciphertext`, whose ciphertext stays the same.
parameters:
  - name: cryptoKey
    required: true
    url_param_only: true
    sample: projects/{{project}}/locations/{{region}}/keyRings/sample/cryptoKeys/sample
    description: The key, as its whole path, as `project/location/ring/key` or as `location/ring/key`.
properties:
  - {name: plaintext, required: true, ignore_read: true, sensitive: true, custom_expand: send_base64, description: The text to encrypt.}
  - {name: ciphertext, output: true, description: 'The result, in base64.'}
