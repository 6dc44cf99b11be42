# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Project
legacy_name: google_project
description: A project, which holds resources and pays for them.
references:
  api: https://cloud.google.com/resource-manager/reference/rest/v1/projects
docs:
  note: A destroy fails until `deletion_policy` is `DELETE` or `ABANDON`. The id of a deleted project can never be used again.
base_url: projects
self_link: projects/{{project_id}}
import_format: ['projects/{{project_id}}']
schema_version: 1
exclude_identity_generation: true
deletion_policy_default: PREVENT
timeouts: {only: [create, read, update, delete], insert_minutes: 10, read_minutes: 10, update_minutes: 10, delete_minutes: 10}
async:
  actions: [create]
  operation: {base_url: '{{op_id}}'}
custom_code:
  raw_resource_config_validation: check_deletion_policy
  custom_create: create_project
  decoder: complete_project
  custom_update: update_project
  custom_import: import_project
data_source:
  required: []
  optional: [project_id]
  bare_schema: true
  unread: [auto_create_network, tags]
  fields:
    - name: projectId
      description: The project's id or number, by default that of the provider's.
      validation: {function: validate_project_path}
  before_read: choose_project
examples:
  - name: project
mock:
  accepts: [billingAccountName]
  sets: {lifecycleState: ACTIVE, projectNumber: '123456789012'}
  actions:
    - request: PUT projects/{{project_id}}
      sets: {name: '{{body.name}}', parent: '{{body.parent}}', labels: '{{body.labels}}'}
      reply: '{{body}}'
    - request: PUT projects/{{project_id}}/billingInfo
      sets: {billingAccountName: '{{body.billingAccountName}}'}
      reply: '{{body}}'
    - request: GET projects/{{project_id}}/billingInfo
      reply: {billingAccountName: '{{object.billingAccountName}}'}
  replies:
    - request: GET projects/{{project_id}}/billingInfo
    - request: POST billingAccounts/{{account}}:testIamPermissions
      body: {permissions: [billing.resourceAssociations.create]}
    - request: POST projects/{{project_id}}/services/compute.googleapis.com:enable
      body: {name: operations/noop, done: true}
    - request: GET projects/{{project_id}}/services
      body: {services: [{name: projects/123456789012/services/compute.googleapis.com}]}
properties:
  - name: projectId
    description: The project's id, which is unique in all of Google Cloud.
    required: true
    immutable: true
    validation: {function: validate_project_id}
    custom_flatten: keep_state
    sample: [first-project, second-project]
  - name: name
    description: A name for people to read, of 4 to 30 letters, digits, spaces, dashes, quotes and exclamation marks.
    required: true
    validation: {regex: '^[-A-Za-z0-9''"!\s]{4,30}$'}
    sample: [First name, Second name]
  - name: orgId
    api_name: parent
    description: The number of the organization that holds the project directly. A change moves it.
    conflicts: [folder_id]
    ignore_read: true
    custom_expand: send_parent("organization")
    sample: ['123456789', '987654321']
  - name: folderId
    api_name: parent
    description: The folder that holds the project, by its number or its name. A change moves it.
    conflicts: [org_id]
    ignore_read: true
    state_func: folder_number
    custom_expand: send_parent("folder")
    sample: ['1001', folders/1002]
  - name: billingAccount
    description: The id of the billing account that pays for the project.
    ignore_read: true
    custom_expand: send_nothing
    sample: [000000-000000-00000A, 000000-000000-00000B]
  - name: labels
    type: KeyValueLabels
    description: The project's labels.
  - name: tags
    type: KeyValuePairs
    description: Tags to bind at the create, as `tagKeys/1` to `tagValues/2`. A change replaces the project.
    immutable: true
    ignore_read: true
  - name: autoCreateNetwork
    type: Boolean
    description: With false, the create deletes the network `default` that a new project gets. That enables Compute Engine.
    default_value: true
    client_side: true
    sample: [false, true]
  - name: number
    api_name: projectNumber
    description: The project's number.
    output: true
