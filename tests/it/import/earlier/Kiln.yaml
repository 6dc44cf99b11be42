# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: db1e972c9abad56a
# source: projects.locations.kilns.create
name: Kiln
description: An oven for clay.
base_url: projects/{{project}}/locations/{{location}}/kilns
self_link: projects/{{project}}/locations/{{location}}/kilns/{{kiln_id}}
create_url: projects/{{project}}/locations/{{location}}/kilns?kilnId={{kiln_id}}
update_verb: PATCH
update_mask: true
id_format: projects/{{project}}/locations/{{location}}/kilns/{{kiln_id}}
import_format:
- projects/{{project}}/locations/{{location}}/kilns/{{kiln_id}}
autogen_async: true
async:
  type: OpAsync
  actions:
  - create
  - update
  operation:
    base_url: '{{op_id}}'
  result:
    resource_inside_response: true
iam_policy:
  method_name_separator: ':'
  parent_resource_attribute: kiln_id
  iam_conditions_request_type: QUERY_PARAM_NESTED
  import_format:
  - projects/{{project}}/locations/{{location}}/kilns/{{kiln_id}}
  - '{{kiln_id}}'
parameters:
- name: location
  type: String
  description: The location that the kiln belongs to.
  url_param_only: true
  required: true
  immutable: true
- name: kilnId
  type: String
  description: What to call the kiln.
  url_param_only: true
  required: true
  immutable: true
properties:
- name: automatic
  type: NestedObject
  description: Lets it light itself.
  send_empty_value: true
  allow_empty_object: true
  properties: []
- name: chimney
  type: String
  description: If not specified, the nearest is used.
  default_from_api: true
- name: colour
  type: String
  description: Its paint.
  deprecation_message: The API has deprecated this field.
- name: kiln_count
  api_name: count
  type: Integer
  description: How many pots fit.
- name: door
  type: NestedObject
  description: The way in.
  immutable: true
  default_from_api: true
  properties:
  - name: hinge
    type: String
    description: Left or right.
    immutable: true
    default_from_api: true
- name: etag
  type: String
  description: Changes with each write.
  output: true
- name: fuel
  type: Enum
  description: What it burns.
  required: true
  immutable: true
  enum_values:
  - GAS
  - WOOD
- name: labels
  type: KeyValueLabels
  description: Tags.
- name: name
  type: String
  description: Its full name.
  output: true
- name: rule
  type: NestedObject
  description: When it fires.
  properties:
  - name: anyOf
    type: Json
    description: Other rules.
  - name: weekday
    type: String
    description: The day.
- name: shelves
  type: Map
  description: By position.
  key_name: shelves_key
  value_type:
    name: value
    type: NestedObject
    properties:
    - name: height
      type: Integer
      description: In centimetres.
    - name: key
      type: String
      description: Unlocks it.
- name: temperature
  type: Double
  description: How hot it is.
  output: true
- name: unlockCode
  type: String
  description: Opens the door.
  input_only: true
- name: volume
  type: Integer
  format: int64
  description: In millilitres.
