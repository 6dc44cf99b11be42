# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TagBinding
description: Attaches a tag value to a resource that lies in one region or zone.
references:
  api: https://cloud.google.com/resource-manager/reference/rest/v3/tagBindings
base_url: tagBindings
delete_url: '{{name}}'
self_link: '{{name}}'
list:
  url: tagBindings/?parent={{parent}}&pageSize=300
  items: tagBindings
  paging: {type: token, parameter: pageToken, next: nextPageToken}
identity: [name]
immutable: true
id_format: '{{location}}/{{name}}'
import_format: ['{{location}}/{{%name}}']
mutex: tagBindings/{{parent}}
async:
  operation: {waiter: wait_for_binding}
  result: {resource_inside_response: true}
timeouts: {only: [create, delete]}
exclude_identity_generation: true
# The API does not tell a parent that is gone from one that is closed to the caller.
read_error_transform: error_mentions(403, "(or the resource may not exist in this location)")
custom_diff: plan_deletion_policy("DELETE")
custom_code:
  encoder: choose_value_field
  post_import: split_binding_name
examples:
  - name: binding
mock:
  accepts: [tagValueNamespacedName]
  sets: {name: 'tagBindings/{{parent}}/tagValues/1001', tagValue: tagValues/1001}
parameters:
  - name: location
    description: The resource's region, zone or multi-region, such as `europe-west1`.
    url_param_only: true
    sample: '{{region}}'
properties:
  - name: parent
    description: The resource's full name, such as `//run.googleapis.com/projects/NUMBER/locations/L/services/S`.
    required: true
    diff_suppress_func: project_number_diff_suppress
  - name: tagValue
    description: The value, as `tagValues/ID` or as `OWNER/KEY/VALUE`.
    required: true
    custom_flatten: read_value_once
    sample: tagValues/1001
  - name: name
    description: The binding's name, as `tagBindings/ESCAPED_PARENT/tagValues/ID`.
    output: true
