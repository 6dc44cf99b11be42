# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FolderIam
legacy_name: google_folder
description: The IAM policy of a folder.
exclude_resource: true
iam_policy:
  base_url: folders/{{folder}}
  parent_resource_attribute: folder
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  verbatim: true
  name_format:
    - folders/{{folder}}
    - '{{folder}}'
  audit_configs: true
