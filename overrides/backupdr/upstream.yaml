# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Backup and DR.
hooks:
  pre_delete/backup_dr_backup_vault:
    - set_query_if_set("force", "ignore_inactive_datasources")
    - set_query_if_set("force", "force_delete")
    - set_query_if_set("ignoreBackupPlanReferences", "ignore_backup_plan_references")
    - set_query_if_set("allowMissing", "allow_missing")
  custom_create/backup_dr_restore_workload: restore_workload
  custom_delete/backup_dr_restore_workload: delete_restored

resources:
  RestoreWorkload:
    untestable: A restore makes an object in Compute Engine, and this API keeps nothing to read back.
    mock:
      create: POST projects/{{project}}/locations/{{location}}/backupVaults/{{backup_vault_id}}/dataSources/{{data_source_id}}/backups/{{backup_id}}:restore
      sets:
        targetResource:
          gcpResource: {gcpResourcename: 'projects/{{project}}/zones/us-central1-a/instances/restored'}

  BackupPlan:
    data_source: true
  BackupPlanAssociation:
    data_source: true
  BackupVault:
    data_source:
      after_read: clear_attributes(["labels", "terraform_labels", "annotations"])
  ManagementServer:
    data_source:
      required: [location]
      optional: []
      custom_read: read_only_server
    mock:
      list: {request: 'GET projects/{{project}}/locations/{{location}}/managementServers', items: managementServers}
releases:
  d57784406a:
    hooks:
      custom_create/backup_dr_restore_workload: restore_with_chosen_account
