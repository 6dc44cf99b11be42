# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  memorystoreInstancedDesiredAutoConnectionsDiffSuppress: keep_endpoints_left_out
  custom_expand/memorystore_instance_automated_backup_config: expand_backups
  custom_flatten/memorystore_instance_automated_backup_config: flatten_backups
  decoders/memorystore_instance: [decode_desired_networks, fetch_certificate_authority]
  encoders/memorystore_instance: encode_instance
  custom_delete/memorystore_instance_desired_user_created_endpoints: clear_endpoints
  custom_flatten/memorystore_instance_desired_user_created_connections_desired_endpoints: flatten_user_endpoints
resources:
  Instance:
    data_source: {optional: [project, location], before_read: default_location}
    samples: {location: ['{{region}}', europe-west1]}
    mock:
      hides: [pscAutoConnections, endpoints]
      replies:
        - {request: 'GET {{%instance}}/certificateAuthority', body: {managedServerCa: {caCerts: [{certificates: [mock]}]}}}
  InstanceDesiredUserCreatedEndpoints:
    mock:
      accepts: [async_instance_endpoints_deletion_enabled]
