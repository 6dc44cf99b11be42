# yaml-language-server: $schema=../../docs/definitions.schema.json
name: JobIam
legacy_name: google_dataproc_job
description: The IAM policy of a job.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/regions/{{region}}/jobs/{{job_id}}
  parent_resource_attribute: job_id
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  verbatim: true
  import_format:
    - projects/{{project}}/regions/{{region}}/jobs/{{job_id}}
    - regions/{{region}}/jobs/{{job_id}}
    - '{{job_id}}'
  bills_project: false
