# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DatasetIam
legacy_name: google_healthcare_dataset
description: The IAM policy of a dataset.
exclude_resource: true
iam_policy:
  base_url: '{{dataset_id}}'
  parent_resource_attribute: dataset_id
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/locations/{{location}}/datasets/{{dataset}}
    - '{{project}}/{{location}}/{{dataset}}'
    - '{{location}}/{{dataset}}'
  batched: true
