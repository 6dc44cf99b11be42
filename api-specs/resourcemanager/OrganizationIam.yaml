# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationIam
legacy_name: google_organization
description: The IAM policy of an organization.
exclude_resource: true
iam_policy:
  base_url: organizations/{{org_id}}
  parent_resource_attribute: org_id
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  verbatim: true
  import_format:
    - '{{org_id}}'
  id_format: '{{org_id}}'
  audit_configs: true
