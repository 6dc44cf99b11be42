# yaml-language-server: $schema=../../docs/definitions.schema.json
name: InstanceIam
legacy_name: google_bigtable_instance
description: The IAM policy of an instance.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/instances/{{instance}}
  parent_resource_attribute: instance
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  verbatim: true
  import_format:
    - projects/{{project}}/instances/{{instance}}
    - '{{instance}}'
  bills_project: false
