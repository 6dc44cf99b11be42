# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/regional_secret: refuse_while("deletion_protection")
  pre_update/secret_manager_regional_secret: yield_to("ttl", "expire_time", "expireTime")
  custom_expand/secret_version_secret_data: send_secret_data
  custom_flatten/regional_secret_version_access: read_secret_data
  custom_expand/regional_secret_version_enable: send_nothing
  custom_flatten/secret_version_enable: read_equals("ENABLED")
  custom_flatten/regional_secret_version_version: id_from_name
  custom_import/regional_secret_version:
    - >-
      import_into(["{{%parent}}/versions/{{number}}"],
      [("name", "{{parent}}/versions/{{number}}"), ("secret", "{{parent}}"), ("deletion_policy", "DELETE")])
    - locate_by_parent("location", "secret")
  custom_update/regional_secret_version: switch_version
  pre_create/secret_manager_regional_secret_version: locate_request("location", "secret", "{{secret}}:addVersion")
  post_create/regional_secret_version: [set_computed_name, switch_new_version]
  pre_read/secret_manager_regional_secret_version: locate_request("location", "secret", "{{name}}")
  pre_delete/regional_secret_version_deletion_policy: disable_by_policy
resources:
  RegionalSecretVersion:
    extra_fields:
      - {name: isSecretDataBase64, type: Boolean, immutable: true, description: Whether `secret_data` is in base64 already.}
    samples:
      secret: projects/{{project}}/locations/{{region}}/secrets/sample
      enabled: true
      payload.secret_data: alpha
    mock:
      sets: {name: '{{secret}}/versions/1', state: ENABLED}
      replies:
        - {request: 'POST {{%name}}:enable', body: {}}
        - {request: 'POST {{%name}}:disable', body: {}}
        - {request: 'GET {{%name}}:access', body: {payload: {data: YWxwaGE=}}}
  RegionalSecret:
    data_source: true
