# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/spanner_instance_config: send_qualified("projects/{{project}}/instanceConfigs/")

  encoders/spanner_schedule_backup: [name_if_unnamed, encode_schedule]
  decoders/spanner_schedule_backup:
    - split_name("projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules/{{name}}")
    - shorten_schedule_id
  pre_update/spanner_schedule_backup:
    - remove_from_mask(["spec"])
    - mask_changes([("spec.0.cron_spec.0.text", "spec.cron_spec.text")])

  resourceSpannerDBDdlCustomDiff: replace_unless_appended
  resourceSpannerEncryptionConfigCustomDiff: plan_keys
  custom_flatten/spanner_database_kms_key_names: read_keys
  encoders/spanner_database: encode_database
  update_encoder/spanner_database: encode_statements
  decoders/spanner_database: split_name("projects/{{project}}/instances/{{instance}}/databases/{{name}}")
  post_create/spanner_database: set_up_database
  pre_update/spanner_database: skip_without_statements
  pre_delete/resource_spanner_database: refuse_while("deletion_protection")

  encoders/spanner_instance: [name_if_unnamed, encode_instance]
  encoders/spanner_instance_update: encode_instance_update
  decoders/spanner_instance: split_name("projects/{{project}}/instances/{{name}}")
  pre_update/spanner_instance: skip_without_field_mask
  pre_delete/spanner_instance: delete_backups

  replicasHash: identify_replica
  encoders/spanner_instance_config: encode_configuration
  update_encoder/spanner_instance_config_update:
    - set_json("name", "projects/{{project}}/instanceConfigs/{{name}}")
    - move_json("", "instanceConfig")
  decoders/spanner_instance_config: ['split_name("projects/{{project}}/instanceConfigs/{{name}}")', drop_base_replicas]

  encoders/spanner_instance_partition:
    - move_json("", "instancePartition")
    - move_json("instancePartition.name", "instancePartitionId")
  pre_update/spanner_instance_partition: mask_partition
resources:
  Database:
    data_source: {optional: [project]}
    samples:
      # These travel in SQL statements, which the mock does not run.
      name: sample
      versionRetentionPeriod: []
    mock:
      sets: {name: 'projects/{{project}}/instances/{{instance}}/databases/sample'}
  Instance:
    data_source: {optional: [config, display_name, project]}
    samples:
      # No update mask names it.
      instanceType: PROVISIONED
    mock:
      wrapped_in: [instance]
      identity: {name: instanceId}
      sets: {name: 'projects/{{project}}/instances/{{name}}'}
      replies:
        - {request: 'GET {{%instance}}/backups', body: {backups: [{name: '{{instance}}/backups/daily'}]}}
        - {request: 'DELETE {{%instance}}/backups/daily', body: {}}
  InstanceConfig:
    samples:
      name: {}
      baseConfig: {}
    mock:
      wrapped_in: [instanceConfig]
      replies:
        - request: 'GET projects/{{project}}/instanceConfigs/base-config-{{letter}}'
          body: {replicas: [{location: base, type: READ_WRITE}]}
  InstancePartition:
    mock:
      wrapped_in: [instancePartition]
