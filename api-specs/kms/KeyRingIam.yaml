# yaml-language-server: $schema=../../docs/definitions.schema.json
name: KeyRingIam
legacy_name: google_kms_key_ring
description: The IAM policy of a key ring.
exclude_resource: true
iam_policy:
  base_url: '{{key_ring_id}}'
  parent_resource_attribute: key_ring_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}
    - '{{project}}/{{location}}/{{key_ring}}'
    - '{{location}}/{{key_ring}}'
  iam_conditions_request_type: QUERY_PARAM_NESTED
