# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: 2c90fbf760b6ae27
# source: POST /trees
name: Tree
description: A fruit tree.
base_url: trees
self_link: trees/{{tree_id}}
update_verb: PATCH
update_content_type: application/merge-patch+json
id_format: trees/{{tree_id}}
import_format:
- trees/{{tree_id}}
properties:
- name: tree_id
  api_name: id
  type: Integer
  description: The id.
  output: true
- name: nickname
  type: String
  description: What the pickers call it.
  nullable: true
  validation:
    max_length: 20
- name: height
  type: Integer
  description: The height.
  default_value: 2
  validation:
    min: 1
    max: 30
- name: tag
  type: String
  description: The tag.
  validation:
    regex: ^[A-Z]{2}-\d+$
  sample: AB-12
- name: motto
  type: String
  description: The motto.
- name: tree_count
  api_name: count
  type: Integer
  description: The count.
  default_from_api: true
- name: pests
  type: Array
  description: The pests.
  is_set: true
  max_size: 5
  item_type:
    type: Enum
    enum_values:
    - aphid
    - moth
- name: notes
  type: KeyValuePairs
  description: The notes.
- name: yields
  type: Json
  description: The yields.
- name: graft
  type: NestedObject
  description: The graft.
  properties:
  - name: variety
    type: String
    description: The variety.
  - name: onto
    type: Json
    description: The onto.
- name: support
  type: NestedObject
  description: The support.
  nullable: true
  properties:
  - name: kind
    type: Enum
    description: The kind.
    required: true
    enum_values:
    - stake
    - wire
  - name: depth
    type: Integer
    description: The depth.
    default_from_api: true
  - name: gauge
    type: Double
    description: The gauge.
    default_from_api: true
- name: alarm
  type: NestedObject
  description: The alarm.
  ignore_read: true
  properties:
  - name: code
    type: String
    description: The code.
    input_only: true
- name: age
  type: Json
  description: The age.
- name: species
  type: Enum
  description: The species.
  required: true
  immutable: true
  enum_values:
  - apple
  - pear
- name: gate_password
  type: String
  description: The gate password.
  immutable: true
  input_only: true
  sensitive: true
- name: owner
  type: Integer
  description: The owner.
  immutable: true
  ignore_read: true
- name: fenced
  type: Boolean
  description: The fenced.
  update_only: true
  default_from_api: true
- name: planted_at
  api_name: '@planted-at'
  type: String
  description: The planted at.
  output: true
