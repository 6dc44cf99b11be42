# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DicomStoreIam
legacy_name: google_healthcare_dicom_store
description: The IAM policy of a DICOM store.
exclude_resource: true
iam_policy:
  base_url: '{{dicom_store_id}}'
  parent_resource_attribute: dicom_store_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/dicomStores/{{store}}
    - '{{project}}/{{location}}/{{dataset}}/{{store}}'
    - '{{location}}/{{dataset}}/{{store}}'
  batched: true
