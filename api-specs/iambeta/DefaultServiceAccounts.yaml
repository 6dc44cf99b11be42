# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DefaultServiceAccounts
legacy_name: google_project_default_service_accounts
description: >-
  Deletes, disables or strips of their roles the accounts that Compute Engine and App Engine make in a project. It acts once, on
  those that exist at its create.
bills_project: false
base_url: projects/{{project}}/serviceAccounts
self_link: projects/{{project}}/serviceAccounts
id_format: projects/{{project}}
immutable: true
exclude_read: true
exclude_import: true
exclude_default_cdiff: true
deletion_policy_exclude: true
timeouts: {only: [create, read, delete], insert_minutes: 10, read_minutes: 10, delete_minutes: 10}
custom_code:
  custom_create: curb_default_accounts
  custom_delete: restore_default_accounts
mock:
  # Compute Engine's account has the unique id 101.
  create: POST projects/{{project}}/serviceAccounts/101:undelete
  read: GET projects/{{project}}/serviceAccounts/101
  delete: DELETE projects/{{project}}/serviceAccounts/101
  replies:
    - request: GET projects/{{project}}/serviceAccounts
      body:
        accounts:
          - {uniqueId: '101', email: 123456789012-compute@developer.gserviceaccount.com, displayName: Compute Engine default service account}
          - {uniqueId: '102', email: 'robot@{{project}}.iam.gserviceaccount.com', displayName: Robot}
    - {request: 'DELETE projects/{{project}}/serviceAccounts/101'}
    - {request: 'POST projects/{{project}}/serviceAccounts/101:{{method}}'}
    - {request: 'POST projects/{{project}}:setIamPolicy'}
    - request: POST projects/{{project}}:getIamPolicy
      body:
        etag: AAAA
        version: 1
        bindings:
          - {role: roles/editor, members: ['serviceAccount:123456789012-compute@developer.gserviceaccount.com']}
          - {role: roles/owner, members: ['user:ada@example.com']}
parameters:
  - name: project
    description: The project's id.
    required: true
    url_param_only: true
    validation: {function: validate_project_id}
    sample: [first-project, second-project]
properties:
  - name: action
    description: What to do to the accounts. `DELETE`, `DISABLE`, or `DEPRIVILEGE` to take them out of the project's policy.
    required: true
    client_side: true
    immutable: true
    validation: {function: 'string_in_slice(["DISABLE", "DELETE", "DEPRIVILEGE"], false)'}
  - name: restorePolicy
    description: >-
      What a destroy does. `REVERT` brings the accounts back, `REVERT_AND_IGNORE_FAILURE` tries to, and `NONE` does nothing.
      Roles are never given back.
    default_value: REVERT
    client_side: true
    validation: {function: 'string_in_slice(["REVERT", "REVERT_AND_IGNORE_FAILURE", "NONE"], false)'}
    sample: [REVERT, NONE]
  - name: serviceAccounts
    type: KeyValuePairs
    description: The address of each account that was acted on, by its unique id.
    output: true
