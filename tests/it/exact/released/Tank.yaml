# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: 949cc548def00d0c
# source: POST /tanks
name: Tank
description: Manages one tank.
base_url: tanks
self_link: tanks/{{tank_id}}
update_verb: PUT
id_format: tanks/{{tank_id}}
import_format:
- tanks/{{tank_id}}
properties:
- name: tank_id
  api_name: id
  type: Integer
  description: The id.
  output: true
- name: createdAt
  type: String
  description: The created at.
  output: true
- name: health
  type: NestedObject
  description: The health.
  output: true
  properties:
  - name: clear
    type: Boolean
    description: The clear.
    output: true
- name: title
  type: String
  description: The title.
  required: true
- name: litres
  type: Integer
  description: The litres.
  default_value: 60
- name: limit
  type: Integer
  description: The limit.
- name: heated
  type: Boolean
  description: The heated.
  default_from_api: true
- name: doorCode
  type: String
  description: The door code.
  input_only: true
- name: lid
  type: NestedObject
  description: The lid.
  properties:
  - name: colour
    type: String
    description: The colour.
  - name: vents
    type: Integer
    description: The vents.
    default_from_api: true
    server_default: 2
- name: plants
  type: Array
  description: The plants.
  item_type:
    type: NestedObject
    properties:
    - name: species
      type: String
      description: The species.
      required: true
    - name: tall
      type: Boolean
      description: The tall.
      default_from_api: true
- name: lamps
  type: Map
  description: The lamps.
  key_name: key
  value_type:
    name: value
    type: NestedObject
    properties:
    - name: watts
      type: Integer
      description: The watts.
      default_from_api: true
    - name: tint
      type: String
      description: The tint.
- name: doses
  type: Json
  description: The doses.
- name: grid
  type: Json
  description: The grid.
- name: feeds
  type: Json
  description: The feeds.
- name: filter
  type: NestedObject
  description: The filter.
  properties:
  - name: kind
    type: String
    description: The kind.
    required: true
  - name: pores
    type: Integer
    description: The pores.
    default_from_api: true
  - name: flowRate
    type: Integer
    description: The flow rate.
    default_from_api: true
  - name: media
    type: String
    description: The media.
- name: spares
  type: Array
  description: The spares.
  item_type:
    type: NestedObject
    properties:
    - name: kind
      type: String
      description: The kind.
      required: true
    - name: pores
      type: Integer
      description: The pores.
      default_from_api: true
    - name: flowRate
      type: Integer
      description: The flow rate.
      default_from_api: true
    - name: media
      type: String
      description: The media.
- name: cleaning
  type: NestedObject
  description: The cleaning.
  properties:
  - name: day
    type: String
    description: The day.
  - name: deep
    type: Boolean
    description: The deep.
    default_from_api: true
  - name: days
    type: Integer
    description: The days.
    default_from_api: true
- name: water
  type: NestedObject
  description: The water.
  properties:
  - name: tap
    type: String
    description: The tap.
  - name: well
    type: String
    description: The well.
