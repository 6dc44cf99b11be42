# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectIam
legacy_name: google_project
description: The IAM policy of a project.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}
  parent_resource_attribute: project
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  verbatim: true
  name_format:
    - projects/{{project}}
    - '{{project}}'
  id_format: '{{project}}'
  custom_diff_suppress: compare_resource_names
  audit_configs: true
  batched: true
  bills_project: false
