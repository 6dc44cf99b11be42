# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Hl7V2StoreIam
legacy_name: google_healthcare_hl7_v2_store
description: The IAM policy of an HL7v2 store.
exclude_resource: true
iam_policy:
  base_url: '{{hl7_v2_store_id}}'
  parent_resource_attribute: hl7_v2_store_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/hl7V2Stores/{{store}}
    - '{{project}}/{{location}}/{{dataset}}/{{store}}'
    - '{{location}}/{{dataset}}/{{store}}'
  batched: true
