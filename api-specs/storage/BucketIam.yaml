# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BucketIam
legacy_name: google_storage_bucket
description: The IAM policy of a bucket.
exclude_resource: true
iam_policy:
  base_url: b/{{bucket}}
  parent_resource_attribute: bucket
  fetch_iam_policy_method: iam
  set_iam_policy_method: iam
  set_iam_policy_verb: PUT
  wrapped_policy_obj: false
  decoder: policy_of_reply
  iam_conditions_request_type: QUERY_PARAM
  import_format: ['b/{{bucket}}']
  custom_diff_suppress: compare_resource_names
  empties_without_etag: true
  insert_minutes: 20
