# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  api_name: items
  type: Array
  item_type:
    type: NestedObject
    properties:
      - {name: location, required: true, description: 'The region, such as `us-east1`.'}
      - {name: rrdatas, type: Array, item_type: {type: String}, description: The records for queries from near it.}
      - {name: healthCheckedTargets, shape: Targets}
