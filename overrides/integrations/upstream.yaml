# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/integrations_auth_config: send_certificate_in_query
  pre_update/integrations_auth_config: [send_certificate_in_query, 'add_to_mask(["*"])']
  # The reply is read as it is.
  decoders/integrations_client: []
  pre_create/integrations_client: rename_samples
