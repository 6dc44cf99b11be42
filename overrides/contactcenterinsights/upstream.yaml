# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Contact Center Insights.
operation_waiter: wait_at_own_host("us-central1")
hooks:
  pre_create/contactcenterinsights_set_endpoint: use_host_of("location", "us-central1")
  pre_create/contactcenterinsights_encryption_spec_pre_create:
    - use_host_of("location", "us-central1")
    - wrap_key
  pre_create/contact_center_insights_qa_scorecard_revision: adopt_latest_revision

resources:
  EncryptionSpec:
    mock:
      sets: {kmsKey: '{{object.encryption_spec.kms_key}}'}
    faulty_imports:
      - projects/{{project}}/locations/{{location}}/encryptionSpec/{{name}}
      - '{{project}}/{{location}}/{{name}}'
      - '{{location}}/{{name}}'
      - id
