# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ServiceAccountIam
legacy_name: google_service_account
description: The IAM policy of a service account, which says who may use it.
exclude_resource: true
iam_policy:
  base_url: '{{service_account_id}}'
  parent_resource_attribute: service_account_id
  method_name_separator: ':'
  fetch_iam_policy_verb: POST
  iam_conditions_request_type: QUERY_PARAM_NESTED
  verbatim: true
  name_format:
    - projects/{{project}}/serviceAccounts/{{email}}
  validation: 'matches_regex("projects/[-a-z0-9.:]+/serviceAccounts/([-a-z0-9.:]*[a-z0-9]@[a-z]+|[a-z][-a-z0-9]{4,28}[a-z0-9]@[-a-z0-9.]{1,63}[.]iam)[.]gserviceaccount[.]com$")'
  samples: {email: builder@test-project.iam.gserviceaccount.com}
