# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Folder
legacy_name: google_folder
description: A folder, which groups projects and other folders within an organization.
references:
  api: https://cloud.google.com/resource-manager/reference/rest/v3/folders
base_url: folders
self_link: '{{name}}'
import_format: ['{{%name}}']
update_verb: PATCH
update_sends: changed
exclude_identity_generation: true
timeouts: {only: [create, read, update, delete], insert_minutes: 4, read_minutes: 4, update_minutes: 4, delete_minutes: 4}
async:
  operation: {waiter: wait_for_folder}
  result: {resource_inside_response: true}
custom_diff: plan_deletion_policy("DELETE")
custom_code:
  pre_read: skip_after_update
  pre_delete: refuse_while("deletion_protection")
  custom_import: import_folder
data_source:
  required: []
  omit: [tags]
  bare_schema: true
  fields:
    - name: folder
      description: The folder's number, alone or after `folders/`.
      required: true
      url_param_only: true
    - name: lookupOrganization
      type: Boolean
      description: Whether to find `organization`, which takes a request for each folder above.
      default_value: false
      url_param_only: true
    - name: organization
      description: The name of the organization that the folder lies in, with `lookup_organization`.
      output: true
      url_param_only: true
  sample: {folder: '{{folder_id}}'}
  before_read: choose_folder
  after_read: ['clear_attributes(["deletion_protection"])', find_organization]
examples:
  - name: folder
mock:
  sets: {state: ACTIVE}
properties:
  - name: displayName
    description: A name of at most 30 characters, which no other folder of the parent has.
    required: true
  - name: parent
    description: What holds the folder, as `organizations/{number}` or `folders/{number}`. A change moves it.
    required: true
    update_url: '{{name}}:move'
    update_verb: POST
    update_body: {destinationParent: '{{parent}}'}
    sample: [organizations/123456789, organizations/987654321]
  - name: tags
    type: KeyValuePairs
    description: Tags to bind at the create, as `tagKeys/1` to `tagValues/2`. A change replaces the folder.
    immutable: true
    ignore_read: true
  - name: name
    description: The folder's whole name, `folders/{folder_id}`.
    output: true
  - name: folderId
    description: The folder's number.
    output: true
    custom_flatten: read_folder_number
  - name: lifecycleState
    api_name: state
    description: '`ACTIVE`, or `DELETE_REQUESTED` for a deleted folder that can still be brought back.'
    output: true
  - name: createTime
    type: Time
    description: When the folder was created.
    output: true
  - name: configuredCapabilities
    type: Array
    description: The capabilities that are turned on for the folder.
    output: true
    item_type: {type: String}
  - name: managementProject
    description: The project in which those capabilities are managed.
    output: true
virtual_fields:
  - name: deletion_protection
    type: Boolean
    description: Whether a destroy fails.
    default_value: true
