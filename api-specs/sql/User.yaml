# yaml-language-server: $schema=../../docs/definitions.schema.json
name: User
description: A user of a Cloud SQL instance. While the instance is stopped, a refresh leaves the state as it is.
references:
  api: https://cloud.google.com/sql/docs/mysql/admin-api/rest/v1beta4/users
base_url: projects/{{project}}/instances/{{instance}}/users
self_link: projects/{{project}}/instances/{{instance}}/users
nested_query: {keys: [items]}
identity: [name, host]
id_format: '{{name}}/{{host}}/{{instance}}'
import_format:
  - '{{project}}/{{instance}}/{{name}}'
  - '{{project}}/{{instance}}/{{%host}}/{{name}}'
exclude_identity_generation: true
bills_project: false
schema_version: 1
mutex: google-sql-database-instance-{{project}}-{{instance}}
timeouts: {insert_minutes: 10, update_minutes: 10, delete_minutes: 10}
async:
  operation: {waiter: wait_for_sql_operation}
taint_resource_on_failed_create: true
read_error_transform: error_is(403)
custom_diff: [plan_password_version]
custom_code:
  encoder: omit_absent_policy
  pre_create: refuse_host_unless_mysql
  pre_read: skip_while_stopped
  post_read: recognize_user
  pre_update: change_password_and_roles
  custom_delete: delete_user
  pre_delete: name_user
  custom_import: import_by(["{{project}}/{{instance}}/{{name}}", "{{project}}/{{instance}}//{{name}}", "{{project}}/{{instance}}/{{%host}}/{{name}}"])
examples:
  - name: users
mock:
  replies:
    - request: GET projects/{{project}}/instances/{{instance}}
      body: {databaseVersion: MYSQL_8_4, settings: {activationPolicy: ALWAYS}}
properties:
  - {name: instance, required: true, immutable: true, description: The name of the instance.}
  - name: name
    description: The name of the user. For one of IAM, its email address, which MySQL shortens to the part before the `@`.
    required: true
    immutable: true
    diff_suppress_func: shortened_by_service
  - name: host
    description: For MySQL, the host that the user connects from, such as `%` for any.
    default_from_api: true
    immutable: true
  - name: type
    description: How the user signs in, such as `BUILT_IN`, `CLOUD_IAM_USER`, `CLOUD_IAM_SERVICE_ACCOUNT` or `CLOUD_IAM_GROUP`.
    immutable: true
    diff_suppress_func: empty_or_default_string_suppress("BUILT_IN")
  - name: password
    description: The password, which a built-in user of PostgreSQL needs.
    sensitive: true
    ignore_read: true
    conflicts: [password_wo]
  - name: passwordWo
    api_name: password
    description: The password, kept out of plans and state.
    write_only_legacy: true
    ignore_read: true
    conflicts: [password]
    required_with: [password_wo_version]
  - name: passwordWoVersion
    type: Integer
    description: A change to this number sends `password_wo` again.
    client_side: true
    required_with: [password_wo]
  - name: databaseRoles
    type: Array
    description: For MySQL and PostgreSQL, the roles of the user. A change revokes all others.
    ignore_read: true
    item_type: {type: String}
  - name: passwordPolicy
    type: NestedObject
    description: Rules for the user's password. Only a create sends them.
    send_empty_value: true
    custom_flatten: keep_unless_reported
    properties:
      - {name: enableFailedAttemptsCheck, type: Boolean, description: Whether failed attempts to sign in lock the user.}
      - {name: allowedFailedAttempts, type: Integer, description: How many may fail before that.}
      - {name: passwordExpirationDuration, description: 'How long a password is valid, such as `2592000s`.'}
      - {name: enablePasswordVerification, type: Boolean, description: 'For MySQL, whether a change needs the present password.'}
      - name: status
        type: NestedObject
        description: The state of the password.
        output: true
        ignore_write: true
        properties:
          - {name: locked, type: Boolean, description: Whether the user is locked out.}
          - {name: passwordExpirationTime, description: When the password expires.}
  - {name: iamEmail, output: true, description: 'For a MySQL user of IAM, its whole email address.'}
  - name: sqlServerUserDetails
    api_name: sqlserverUserDetails
    type: NestedObject
    description: What SQL Server says of the user.
    output: true
    allow_empty_object: true
    properties:
      - {name: disabled, type: Boolean, description: Whether the user is disabled.}
      - {name: serverRoles, type: Array, item_type: {type: String}, description: Its server roles.}
