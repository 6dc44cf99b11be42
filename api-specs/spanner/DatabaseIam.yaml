# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DatabaseIam
legacy_name: google_spanner_database
description: The IAM policy of a database.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/instances/{{instance}}/databases/{{database}}
  parent_resource_attribute: database
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: REQUEST_BODY
  iam_policy_version: '3'
  verbatim: true
  import_format:
    - '{{project}}/{{instance}}/{{database}}'
  id_format: '{{project}}/{{instance}}/{{database}}'
  stores_defaults: false
