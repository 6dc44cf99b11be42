# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: 41f7c32d27020491
# source: POST /pets
name: Pet
description: Manages one pet.
base_url: pets
self_link: pets/{{name}}
update_verb: PATCH
id_format: pets/{{name}}
import_format:
- pets/{{name}}
properties:
- name: name
  type: String
  description: The name.
  required: true
  immutable: true
- name: type
  type: String
  description: The type.
  required: true
- name: note
  type: String
  description: The note.
