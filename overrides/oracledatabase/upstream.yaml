# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/oracledatabase_autonomous_database: refuse_while("deletion_protection")
  pre_delete/oracledatabase_cloud_exadata_infrastructure: refuse_while("deletion_protection")
  pre_delete/oracledatabase_cloud_vmcluster: refuse_while("deletion_protection")
  pre_delete/oracledatabase_db_system: refuse_while("deletion_protection")
  pre_delete/oracledatabase_exadb_vm_cluster: refuse_while("deletion_protection")
  pre_delete/oracledatabase_exascale_db_storage_vault: refuse_while("deletion_protection")
  pre_delete/oracledatabase_odbnetwork: refuse_while("deletion_protection")
  pre_delete/oracledatabase_odbsubnet: refuse_while("deletion_protection")
  pre_delete/oracledatabase_goldengate_connection: refuse_while("deletion_protection")
  pre_delete/oracledatabase_goldengate_connection_assignment: refuse_while("deletion_protection")
  decoders/oracledatabase_cloud_exadata_infrastructure_exascale_config: pick_exascale_config
resources:
  AutonomousDatabase:
    data_source:
      after_read: clear_attributes(["labels", "terraform_labels"])
  CloudExadataInfrastructure:
    data_source:
      allow_missing: true
      after_read: clear_attributes(["labels", "terraform_labels"])
  CloudVmCluster:
    data_source:
      allow_missing: true
      after_read: clear_attributes(["labels", "terraform_labels"])
  OdbNetwork:
    data_source: {null_when_missing: true}
  OdbSubnet:
    data_source: {null_when_missing: true}
releases:
  d57784406a:
    resources:
      CloudExadataInfrastructureExascaleConfig:
        mock:
          sets:
            properties: {exascaleConfig: {totalStorageSizeGb: '{{object.totalStorageSizeGb}}'}}
