# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  secretManagerSecretAutoCustomizeDiff: replace_on_new_replication
  pre_delete/secret_manager_secret: refuse_while("deletion_protection")
  pre_update/secret_manager_secret: ['update_anyway("replication", "replication")', 'yield_to("ttl", "expire_time", "expireTime")']
  custom_expand/secret_version_access: send_payload
  custom_flatten/secret_version_access: read_payload_unless_write_only
  custom_expand/secret_version_enable: send_nothing
  custom_flatten/secret_version_enable: read_equals("ENABLED")
  custom_flatten/secret_version_version: id_from_name
  custom_import/secret_version: >-
    import_into(["{{%parent}}/versions/{{number}}"],
    [("name", "{{parent}}/versions/{{number}}"), ("secret", "{{parent}}"), ("deletion_policy", "DELETE")])
  custom_update/secret_version: switch_version
  pre_create/secret_manager_secret_version: qualify_secret
  post_create/secret_version: [set_computed_name, switch_new_version]
  pre_delete/secret_version_deletion_policy: disable_by_policy
  # Unset reads as false.
  pre_read/secret_version_is_secret_data_base64: []
  upgrade_secret_version_v0: store_version_as_text
resources:
  SecretVersion:
    extra_fields:
      - {name: isSecretDataBase64, type: Boolean, immutable: true, description: Whether `secret_data` is in base64 already.}
    samples:
      secret: projects/{{project}}/secrets/sample
      enabled: true
      payload.secretData: alpha
      # An import cannot know it.
      payload.SecretDataWoVersion: []
    mock:
      sets: {name: '{{secret}}/versions/1', state: ENABLED}
      replies:
        - {request: 'POST {{%name}}:enable', body: {}}
        - {request: 'POST {{%name}}:disable', body: {}}
        - {request: 'GET {{%name}}:access', body: {payload: {data: YWxwaGE=}}}
  Secret:
    data_source: true
