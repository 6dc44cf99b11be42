# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigQuery.
hooks:
  # Datasets
  validateDatasetId: validate_dataset_id
  validateDefaultTableExpirationMs: int_at_least(3600000)
  customCollationDiff: plan_cleared_collation
  custom_expand/bigquery_dataset_default_collation: send_collation
  # The oldest datasets have no location.
  custom_flatten/bigquery_dataset_location: read_or("US")
  # Lower versions hide the conditions of grants.
  pre_read/bigquery_dataset: set_query("accessPolicyVersion", "3")
  update_encoder/bigquery_dataset: leave_unchanged_access

  # Grants
  IsBigqueryIAMQuotaError: error_mentions(403, "exceeded rate limits")
  resourceBigqueryDatasetAccessHash: grant_key
  resourceBigQueryDatasetAccessRoleDiffSuppress: same_role
  resourceBigQueryDatasetAccessIamMemberDiffSuppress: same_grantee
  custom_expand/bigquery_access_role: send_role
  custom_expand/string_to_lower_case: send_lowercase
  custom_flatten/string_to_lower_case: read_lowercase
  post_create/bigquery_dataset_access: follow_moved_member

  # Jobs
  upgrade_job_v0: fill_state("terraform_labels", "labels")
  encoders/bigquery_job: set_json("jobReference.project", "{{project}}")
  custom_expand/bigquery_dataset_ref: send_dataset_reference
  custom_expand/bigquery_table_ref: send_table_reference
  custom_expand/bigquery_table_ref_array: send_table_references
  custom_flatten/bigquery_dataset_ref: read_dataset_reference
  custom_flatten/bigquery_kms_version: read_encryption_key
  custom_flatten/bigquery_table_ref_copy_destinationtable: read_table_references
  custom_flatten/bigquery_table_ref_copy_sourcetables: read_table_references
  custom_flatten/bigquery_table_ref_extract_sourcetable: read_table_references
  custom_flatten/bigquery_table_ref_load_destinationtable: read_table_references
  custom_flatten/bigquery_table_ref_query_destinationtable: read_table_references

  # Routines and row access policies
  custom_expand/bigquery_routine_ref: send_own_reference(["dataset", "routine"])
  custom_expand/bigquery_row_access_policy_ref: send_own_reference(["dataset", "table", "policy"])
  pre_delete/bigquery_row_access_policy: allow_last_policy

resources:
  DatasetAccess:
    extra_fields:
      - name: apiUpdatedMember
        type: Boolean
        output: true
        description: Whether the API stored `iam_member` as another kind of member, which state then holds.
  Job:
    # Two parts are taken for a job and its location.
    faulty_imports: ['{{project}}/{{job_id}}']
    samples:
      jobReference.location: US
      configuration.query.destinationTable.tableId: 'projects/{{project}}/datasets/sales/tables/orders'
      configuration.query.destinationTable.projectId: []
      configuration.query.destinationTable.datasetId: []
      configuration.load.destinationTable.tableId: 'projects/{{project}}/datasets/sales/tables/orders'
      configuration.load.destinationTable.projectId: []
      configuration.load.destinationTable.datasetId: []
      configuration.copy.destinationTable.tableId: 'projects/{{project}}/datasets/sales/tables/orders'
      configuration.copy.destinationTable.projectId: []
      configuration.copy.destinationTable.datasetId: []
      configuration.extract.sourceTable.tableId: 'projects/{{project}}/datasets/sales/tables/orders'
      configuration.extract.sourceTable.projectId: []
      configuration.extract.sourceTable.datasetId: []

  Dataset:
    data_source:
      after_read: clear_attributes(["labels", "terraform_labels"])
releases:
  d57784406a:
    resources:
      Dataset:
        # The mock takes a PUT without grants for their removal.
        samples: {access: []}
