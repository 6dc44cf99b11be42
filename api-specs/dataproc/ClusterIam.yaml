# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ClusterIam
legacy_name: google_dataproc_cluster
description: The IAM policy of a cluster.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/regions/{{region}}/clusters/{{cluster}}
  parent_resource_attribute: cluster
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  verbatim: true
  import_format:
    - projects/{{project}}/regions/{{region}}/clusters/{{cluster}}
    - regions/{{region}}/clusters/{{cluster}}
    - '{{cluster}}'
  bills_project: false
