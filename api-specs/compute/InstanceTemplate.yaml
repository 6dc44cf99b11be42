# yaml-language-server: $schema=../../docs/definitions.schema.json
name: InstanceTemplate
shape: VmTemplate
arguments: {regional: false, place: global}
description: >-
  A description of virtual machines, from which managed groups make their instances. It cannot change, so give one
  that a group uses a `name_prefix` and `create_before_destroy`.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instanceTemplates
deletion_policy_exclude: true
custom_code:
  encoder: [name_from_prefix, encode_template, warn_of_container_agent]
  post_create: remember_template_number
  pre_read: address_template_by_number
  decoder: [decode_template, link_template_by_number]
  custom_update: change_state_only
data_source:
  bare_schema: true
  required: []
  optional: [name, project, self_link_unique]
  exactly_one_of: [name, filter, self_link_unique]
  fields:
    - name: filter
      description: A filter in the API's syntax, which must leave one template unless `most_recent` is set.
      url_param_only: true
    - name: mostRecent
      type: Boolean
      description: Whether to take the newest template that passes the filter.
      url_param_only: true
  before_read: choose_template
  after_read: unset_absent_template_blocks
  null_when_missing: true
examples:
  - {name: instance_template_basic, primary_resource_id: web}
mock:
  list: {request: 'GET projects/{{project}}/global/instanceTemplates', items: items}
  sets:
    id: '1'
  replies:
    - request: GET projects/{{project}}/global/images/family/{{name}}
      body: {name: '{{name}}-v1'}
  actions:
    - request: GET projects/{{project}}/global/instanceTemplates/1
parameters:
  - name: region
    description: The region of subnetworks that are given by name. By default the provider's.
    client_side: true
    default_from_api: true
    immutable: true
    sample: '{{region}}'
properties:
  - name: selfLinkUnique
    description: Its URL with its number, which no later template of the same name has.
    output: true
  - {name: numericId, api_name: id, output: true, custom_flatten: 'read_or("0")', description: The number that Compute Engine gives it.}
