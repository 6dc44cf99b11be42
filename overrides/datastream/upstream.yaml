# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Datastream.
operation_waiter: wait_and_explain
hooks:
  resourceDataStreamStreamCreateWithoutValidationDiffSuppress: keep_unset_switch
  pre_create/datastream_connection_profile: force_unless_validated
  pre_update/datastream_connection_profile: [force_unless_validated, mask_mongodb_settings]
  post_create/private_connection: await_new_connection
  post_import/private_connection: await_connection
  pre_delete/private_connection: force_if_asked
  upgrade_private_connection_v0: fill_state("terraform_labels", "labels")
  resourceDatastreamStreamCustomDiff: check_desired_state
  resourceDatastreamStreamDatabaseIdDiffSuppress: same_dataset
  custom_expand/datastream_stream_dataset_id: send_dataset_id
  encoders/datastream_stream: send_desired_state
  post_create/datastream_stream: start_if_desired
  post_import/datastream_stream: await_stream
  pre_update/datastream_stream:
    - mask_changes([("desired_state", "state")])
    - force_unless_validated
    - await_stream_before
  post_update/datastream_stream: await_stream_after
  # The API never returns secrets.
  custom_flatten/datastream_connection_profile_forward_ssh_connectivity_password: keep_state
  custom_flatten/datastream_connection_profile_forward_ssh_connectivity_private_key: keep_state
  custom_flatten/datastream_connection_profile_mysql_profile_password: keep_state
  custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_ca_certificate: keep_state
  custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_client_certificate: keep_state
  custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_client_key: keep_state
  custom_flatten/datastream_connection_profile_oracle_profile_password: keep_state
  custom_flatten/datastream_connection_profile_postgresql_profile_password: keep_state
  custom_flatten/datastream_connection_profile_sql_server_profile_password: keep_state

resources:
  PrivateConnection:
    mock:
      sets: {state: CREATED}
  Stream:
    mock:
      accepts: [state]
      sets: {state: NOT_STARTED}
releases:
  d57784406a:
    hooks:
      resourceDatastreamStreamCustomDiff: [check_desired_state, keep_order_of_objects]
      pre_update/datastream_connection_profile:
        - force_unless_validated
        - mask_mongodb_settings
        - mask_changes([("mongodb_profile.0.additional_options", "mongodbProfile.additionalOptions")])
