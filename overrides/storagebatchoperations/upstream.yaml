# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/storage_batch_operations_job_delete_object: read_empty_as_block
  custom_update/storage_batch_operations_job: change_state_only
  pre_delete/storage_batch_operations_job: refuse_while("delete_protection")
resources:
  Job:
    samples:
      # The API has no update.
      description: sample
