# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DatasetIam
legacy_name: google_bigquery_dataset
description: The IAM policy of a dataset, which is another view of its `access`.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/datasets/{{dataset_id}}
  parent_resource_attribute: dataset_id
  method_name_separator: '?'
  fetch_iam_policy_method: accessPolicyVersion=3
  set_iam_policy_method: accessPolicyVersion=3
  set_iam_policy_verb: PATCH
  wrapped_policy_obj: false
  owner_field: access
  decoder: policy_from_access
  encoder: access_from_policy
  # As in google_bigquery_dataset_access, which writes the same list.
  mutex: '{{dataset_id}}'
  verbatim: true
  import_format:
    - projects/{{project}}/datasets/{{dataset_id}}
    - '{{dataset_id}}'
