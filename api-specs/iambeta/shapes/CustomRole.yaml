# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  owner:
resource:
  references:
    guides:
      Custom roles: https://cloud.google.com/iam/docs/creating-custom-roles
  docs:
    note: >-
      A deleted role can be brought back for seven days, and its id stays taken for some weeks more. A create or an update
      brings it back where it can.
  base_url: $(owner)/roles
  self_link: $(owner)/roles/{{role_id}}
  import_format: ['$(owner)/roles/{{role_id}}']
  create_body: {roleId: '{{role_id}}', role: $fields}
  update_verb: PATCH
  exclude_identity_generation: true
  timeouts: {only: []}
  custom_diff: plan_deletion_policy("DELETE")
  custom_code:
    pre_create: revive_in_place_of_create
    pre_update: revive_before_update
    pre_delete: skip_deleted_role
  data_source:
    bare_schema: true
  mock:
    sets: {deleted: false}
    actions:
      # With no mask, the API replaces all that can be set.
      - request: PATCH $(owner)/roles/{{role_id}}
        sets:
          title: '{{body.title}}'
          description: '{{body.description}}'
          stage: '{{body.stage}}'
          includedPermissions: '{{body.includedPermissions}}'
  properties:
    - name: roleId
      description: The end of the role's name, of 3 to 64 letters, digits, underscores and dots.
      required: true
      immutable: true
      ignore_write: true
      validation: {regex: '^[a-zA-Z0-9_.]{3,64}$'}
      custom_flatten: read_role_id
    - name: title
      description: A name for people to read.
      required: true
    - name: description
      description: What the role is for.
    - name: permissions
      api_name: includedPermissions
      type: Array
      description: The permissions that the role grants.
      required: true
      is_set: true
      min_size: 1
      custom_expand: send_permissions
      item_type: {type: String}
    - name: stage
      description: How mature the role is. `ALPHA`, `BETA`, `GA`, `DEPRECATED` or `EAP`, or `DISABLED` for one that grants nothing.
      default_value: GA
      validation: {function: 'string_in_slice(["GA", "BETA", "ALPHA", "DEPRECATED", "DISABLED", "EAP"], false)'}
      # The API leaves this value out.
      diff_suppress_func: empty_or_default_string_suppress("ALPHA")
    - name: deleted
      type: Boolean
      description: Whether the role has been deleted, and only awaits its purge.
      output: true
    - name: name
      description: The role's whole name, by which a policy grants it.
      output: true
