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
  icebergTableLocationDiffSuppress: same_table_location
  encoders/biglake_iceberg_table_create: number_sort_order
  pre_create/biglake_iceberg_table: accept_vended_credentials
  pre_read/biglake_iceberg_table: accept_vended_credentials
  pre_update/biglake_iceberg_table: accept_vended_credentials
  pre_delete/biglake_iceberg_table: accept_vended_credentials

resources:
  IcebergCatalog:
    # The definition has no update, so the mock serves none.
    samples: {credential_mode: CREDENTIAL_MODE_END_USER}
  IcebergNamespace:
    untestable: Its name is a list in bodies and its updates are lists of edits, which the mock cannot apply.
    mock:
      identity: {namespace_id: namespace.0}
  IcebergTable:
    untestable: Its updates are commits of actions, which the mock cannot apply.

releases:
  d57784406a:
    hooks:
      custom_update/biglake_iceberg_catalog_update: update_federated_catalog
      icebergTablePropertiesDiffSuppress: keep_table_properties_and_codec
      encoders/biglake_iceberg_table: encode_sorted_table_update
    resources:
      IcebergCatalog:
        samples:
          default_location: gs://shop
          description: Orders
          restricted_locations_config: []
          federated_catalog_options: []
