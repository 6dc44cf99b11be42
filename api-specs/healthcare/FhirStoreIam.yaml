# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FhirStoreIam
legacy_name: google_healthcare_fhir_store
description: The IAM policy of a FHIR store.
exclude_resource: true
iam_policy:
  base_url: '{{fhir_store_id}}'
  parent_resource_attribute: fhir_store_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/fhirStores/{{store}}
    - '{{project}}/{{location}}/{{dataset}}/{{store}}'
    - '{{location}}/{{dataset}}/{{store}}'
  batched: true
