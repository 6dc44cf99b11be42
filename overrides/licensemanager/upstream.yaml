# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/licensemanager_configuration: encode_configuration
  post_read/licensemanager_configuration: read_count_and_state
  pre_update/licensemanager_configuration: remove_from_mask(["active"])
  post_update/licensemanager_configuration: switch_configuration
resources:
  Configuration:
    mock:
      replies:
        - {request: 'POST {{%configuration}}:reactivate', body: {done: true, response: {}}}
