# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of AlloyDB.
hooks:
  encoders/alloydb_backup: set_json("type", "ON_DEMAND")
  custom_flatten/alloydb_cluster_dataplex_config: read_dataplex_config
  custom_flatten/alloydb_cluster_input_automated_backup_policy_start_times_flatten: read_start_times
  pre_create/alloydb_cluster: route_cluster_create
  pre_update/alloydb_cluster: upgrade_and_promote
  pre_delete/alloydb_cluster: ['refuse_while("deletion_protection")', force_by_policy]
  custom_flatten/alloydb_instance_connectionpoolconfig_flatten: read_connection_pool
  custom_expand/alloydb_instance_observability_config: send_observability
  custom_import/alloydb_instance: import_by(["{{%cluster}}/instances/{{instance_id}}"])
  pre_create/alloydb_instance: route_instance_create
  # A secondary instance goes only with its cluster.
  pre_delete/alloydb_instance: skip_when("instance_type", "SECONDARY")
  custom_import/alloydb_user: import_by(["{{%cluster}}/users/{{user_id}}"])
  pre_update/alloydb_user: send_new_password

resources:
  Cluster:
    data_source:
      optional: [location, project]
      before_read: default_location
      after_read: clear_attributes(["annotations", "deletion_protection"])
    # A restored or secondary cluster is created at another URL, and the mock has one for each resource.
    samples:
      restoreBackupSource: []
      restoreContinuousBackupSource: []
      restoreBackupdrBackupSource: []
      restoreBackupdrPitrSource: []
      secondaryConfig: []
      clusterType: PRIMARY
      # It excludes `networkConfig.network`, and would be left an empty block.
      pscConfig: []
      databaseVersion: POSTGRES_16
      location: ['{{region}}', europe-west1]
    faulty_imports: ['{{cluster_id}}']
    mock:
      replies:
        - {request: 'PATCH projects/{{project}}/locations/{{location}}/clusters/{{cluster_id}}:upgrade'}
        - {request: 'POST projects/{{project}}/locations/{{location}}/clusters/{{cluster_id}}:promote'}
  Backup:
    # Only the service makes backups of the other types.
    samples: {type: ON_DEMAND}
  Instance:
    data_source:
      required: [instance_id]
      fields:
        - {name: clusterId, description: The id of the instance's cluster., required: true, url_param_only: true}
        - {name: project, description: 'The project. By default, the provider''s.', url_param_only: true}
        - {name: location, description: 'The location. By default, the provider''s region.', url_param_only: true}
      sample: {cluster_id: '{{cluster}}', location: us-central1}
      before_read: assemble_cluster
      after_read: clear_attributes(["annotations"])
    samples:
      cluster:
        - projects/{{project}}/locations/{{region}}/clusters/sample
        - projects/{{project}}/locations/{{region}}/clusters/other
      # It is never sent.
      observabilityConfig.trackWaitEventTypes: []
