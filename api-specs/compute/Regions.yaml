# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Regions
description: The regions that a project can use.
data_source_only: true
base_url: projects/{{project}}/regions
self_link: projects/{{project}}/regions
data_source:
  optional: [status]
  optional_computed: [project]
  id_format: projects/{{project}}
  custom_read: list_regions
mock:
  sets:
    items: [{name: us-central1}, {name: europe-west1}]
parameters:
  - {name: status, type: Enum, enum_values: [UP, DOWN], url_param_only: true, description: Only the regions with this status.}
properties:
  - {name: names, type: Array, item_type: {type: String}, output: true, description: 'Their names, in order.'}
