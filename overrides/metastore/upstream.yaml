hooks:
  pre_delete/metastore_federation: refuse_while("deletion_protection")
  dataprocMetastoreServiceOverrideSuppress: keep_warehouse_directory
