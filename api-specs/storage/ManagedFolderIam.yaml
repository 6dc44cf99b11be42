# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ManagedFolderIam
legacy_name: google_storage_managed_folder
description: The IAM policy of a managed folder.
exclude_resource: true
iam_policy:
  base_url: b/{{bucket}}/managedFolders/{{%managed_folder}}
  parent_resource_attribute: managed_folder
  fetch_iam_policy_method: iam
  set_iam_policy_method: iam
  set_iam_policy_verb: PUT
  wrapped_policy_obj: false
  decoder: policy_of_reply
  iam_conditions_request_type: QUERY_PARAM
  verbatim: true
  import_format:
    - b/{{bucket}}/managedFolders/{{%managed_folder}}
    - '{{bucket}}/managedFolders/{{%managed_folder}}'
    - '{{bucket}}/{{%managed_folder}}'
  custom_diff_suppress: compare_self_link_or_resource_name
  validation: 'matches_regex("/$")'
  samples: {managed_folder: reports/daily/}
