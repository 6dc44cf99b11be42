# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/metastore_federation: refuse_while("deletion_protection")
  dataprocMetastoreServiceOverrideSuppress: keep_warehouse_directory
resources:
  Service:
    data_source: true
