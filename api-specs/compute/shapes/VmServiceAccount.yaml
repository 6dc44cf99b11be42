# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  template:
field:
  type: Array
  max_size: 1
  description: The service account that the instance acts as.
  immutable: $(template)
  custom_expand: send_service_accounts
  item_type:
    type: NestedObject
    properties:
      - name: email
        description: Its address. By default that of the project's account for Compute Engine.
        default_from_api: true
        immutable: $(template)
      - name: scopes
        type: Array
        is_set: true
        item_type: {type: String}
        description: Its OAuth scopes, as URLs or by gcloud's short names such as `cloud-platform`.
        required: true
        immutable: $(template)
        state_func: scope_as_url
        set_hash_func: identified_by_scope_url
