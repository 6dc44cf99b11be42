# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RegionInstanceTemplate
shape: VmTemplate
arguments: {regional: true, place: 'regions/{{region}}'}
description: >-
  A description of virtual machines that is kept in one region, and from which managed groups there make their
  instances. It cannot change, so give one that a group uses a `name_prefix` and `create_before_destroy`.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/regionInstanceTemplates
custom_code:
  encoder: [name_from_prefix, encode_template, warn_of_container_agent, 'set_json("description", "{{description}}")']
  decoder: decode_template
  custom_update: change_state_only
data_source:
  bare_schema: true
  required: []
  optional: [name, project, region]
  exactly_one_of: [name, filter]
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
mock:
  list: {request: 'GET projects/{{project}}/regions/{{region}}/instanceTemplates', items: items}
  sets:
    id: '1'
  replies:
    - request: GET projects/{{project}}/global/images/family/{{name}}
      body: {name: '{{name}}-v1'}
parameters:
  - name: region
    description: The region of the template. By default the provider's.
    url_param_only: true
    default_from_api: true
    immutable: true
    ignore_read: true
    sample: '{{region}}'
properties:
  - {name: numericId, api_name: id, output: true, description: The number that Compute Engine gives it.}
