# What the orchard's document gets wrong.
product:
  remove: [authentication]
resources:
  Tree:
    update_verb: PUT
    remove: [update_content_type]
    mock: {sets: {health: good}}
    fields:
      health: {add: true, output: true}
      graft.rootstock: {add: true, type: Enum, enum_values: [dwarf, tall]}
      support.wire.strands: {add: true, type: Integer, required: true}
      height: {remove: [default_value, validation.max]}
      species: {remove: [enum_values, immutable]}
      tag: {type: Integer}
      nickname: {type: Array, item_type: {type: NestedObject}}
      nickname.text: {add: true}
      pests: {item_type: {type: Integer}}
      yields: {value_type: {type: NestedObject}}
      yields.tonnes: {add: true, type: Double}
      alarm: {type: Boolean, ignore_read: false}
  TreeNest:
    remove: [list, identity]
    fields:
      tree_id: {name: tree}
    base_url: trees/{{tree}}/nests
    self_link: trees/{{tree}}/nests/{{id}}
    import_format: ['trees/{{tree}}/nests/{{id}}']
  Shed:
    remove: [response_wrapper]
    request_wrapper: building
  Harvest:
    remove: [immutable, exclude_delete]
    base_url: fields/{{field}}/harvests
    self_link: fields/{{field}}/harvests/{{year}}
    import_format: ['fields/{{field}}/harvests/{{year}}']
    update_verb: PATCH
    delete_verb: POST
    delete_url: fields/{{field}}/harvests/{{year}}/retract
    fields:
      field: {add: true, url_param_only: true, required: true, immutable: true}
  Pond:
    add: true
    base_url: ponds
    properties:
      - {name: name, required: true, immutable: true}
      - {name: depth, type: Integer}
