# yaml-language-server: $schema=../../docs/definitions.schema.json
name: InstanceIam
legacy_name: google_spanner_instance
description: The IAM policy of an instance.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/instances/{{instance}}
  parent_resource_attribute: instance
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  iam_policy_version: '3'
  verbatim: true
  import_format:
    - '{{project}}/{{instance}}'
  id_format: '{{project}}/{{instance}}'
  stores_defaults: false
