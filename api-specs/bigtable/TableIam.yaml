# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TableIam
legacy_name: google_bigtable_table
description: The IAM policy of a table.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/instances/{{instance_name}}/tables/{{table}}
  parent_resource_attribute: table
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  verbatim: true
  import_format:
    - projects/{{project}}/instances/{{instance_name}}/tables/{{table}}
  bills_project: false
  state_upgraders: 'move_state("instance_name", "instance", "")'
