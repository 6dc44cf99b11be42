# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RegionInstanceGroupManager
description: A managed instance group, which keeps a number of like instances running across the zones of a region.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/regionInstanceGroupManagers
shape: ManagedGroup
arguments: {place: region, zonal: false, regional: true}
import_format:
  - projects/{{project}}/regions/{{region}}/instanceGroupManagers/{{name}}
  - https://www.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/instanceGroupManagers/{{name}}
custom_code:
  pre_create: [complete_new_group, complete_flexibility]
  post_create: await_group_instances
  decoder: decode_managed_group
  pre_update: [complete_group_update, complete_flexibility, resize_with_flexibility]
  post_update: await_group_instances
properties:
  - name: distributionPolicy
    type: NestedObject
    flatten_object: true
    server_default: {targetShape: EVEN}
    properties:
      - name: distributionPolicyZones
        api_name: zones
        type: Array
        description: The zones that instances are in.
        default_from_api: true
        immutable: true
        is_set: true
        set_hash_func: self_link_name_hash
        diff_suppress_func: compare_self_link_or_resource_name
        custom_expand: send_group_zones
        custom_flatten: read_group_zones
        item_type: {type: String}
      - name: distributionPolicyTargetShape
        api_name: targetShape
        description: How instances are spread over the zones, such as `EVEN`, `BALANCED`, `ANY` or `ANY_SINGLE_ZONE`.
        default_from_api: true
  - name: instanceFlexibilityPolicy
    type: NestedObject
    description: Machine types to use in place of the template's.
    send_empty_value: true
    allow_empty_object: true
    diff_suppress_func: same_without_selections
    properties:
      - name: instanceSelections
        type: Map
        description: Sets of machine types to choose from.
        key_name: name
        key_description: The selection's name.
        value_type:
          type: NestedObject
          properties:
            - {name: rank, type: Integer, description: Selections of a lower rank are tried first.}
            - name: machineTypes
              type: Array
              description: The names of the machine types.
              required: true
              is_set: true
              custom_expand: send_members_sorted
              item_type: {type: String}
