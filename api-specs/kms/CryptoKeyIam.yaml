# yaml-language-server: $schema=../../docs/definitions.schema.json
name: CryptoKeyIam
legacy_name: google_kms_crypto_key
description: The IAM policy of a key.
exclude_resource: true
iam_policy:
  base_url: '{{crypto_key_id}}'
  parent_resource_attribute: crypto_key_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/cryptoKeys/{{key}}
    - '{{project}}/{{location}}/{{key_ring}}/{{key}}'
    - '{{location}}/{{key_ring}}/{{key}}'
  iam_conditions_request_type: QUERY_PARAM_NESTED
