# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigLake's Iceberg catalog.
hooks:
  custom_update/biglake_iceberg_catalog_update: update_catalog
  custom_expand/biglake_iceberg_namespace_id: send_namespace
  custom_flatten/biglake_iceberg_namespace_id: read_namespace
  icebergNamespacePropertiesDiffSuppress: keep_namespace_properties
  encoders/biglake_iceberg_namespace: encode_namespace_update
  icebergTablePropertiesDiffSuppress: keep_table_properties
  encoders/biglake_iceberg_table: encode_table_update
  post_read/biglake_iceberg_table: lift_table_metadata

resources:
  IcebergCatalog:
    # The definition has no update, so the mock serves none.
    samples: {credential_mode: CREDENTIAL_MODE_END_USER}
  IcebergNamespace:
    untestable: Its name is a list in bodies and its updates are lists of edits, which the mock cannot apply.
  IcebergTable:
    untestable: Its updates are commits of actions, which the mock cannot apply.
