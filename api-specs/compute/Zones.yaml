# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Zones
description: The zones of a region that a project can use.
data_source_only: true
base_url: projects/{{project}}/zones
self_link: projects/{{project}}/zones
data_source:
  optional: [region, status]
  optional_computed: [project]
  id_format: projects/{{project}}/regions/{{region}}
  custom_read: list_zones
mock:
  sets:
    items:
      - {name: us-central1-b, region: regions/us-central1}
      - {name: us-central1-a, region: regions/us-central1}
      - {name: europe-west1-b, region: regions/europe-west1}
parameters:
  - {name: region, url_param_only: true, description: The region. By default the provider's.}
  - {name: status, type: Enum, enum_values: [UP, DOWN], url_param_only: true, description: Only the zones with this status.}
properties:
  - {name: names, type: Array, item_type: {type: String}, output: true, description: 'Their names, in order.'}
