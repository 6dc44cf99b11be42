# yaml-language-server: $schema=../../docs/definitions.schema.json
name: InstanceGroupManager
description: A managed instance group, which keeps a number of like instances running in one zone.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instanceGroupManagers
shape: ManagedGroup
arguments: {place: zone, zonal: true, regional: false}
# Two parts are a project and a name. That form comes first, so that none with a zone is derived.
import_format:
  - '{{project}}/{{name}}'
  - '{{project}}/{{zone}}/{{name}}'
  - projects/{{project}}/zones/{{zone}}/instanceGroupManagers/{{name}}
  - https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instanceGroupManagers/{{name}}
custom_code:
  custom_create: create_resumable_group
  pre_create: [complete_new_group, send_blanks_of_zonal_group]
  post_create: await_group_instances
  pre_read: resume_group_creation
  decoder: decode_managed_group
  pre_update: complete_group_update
  post_update: await_group_instances
  custom_delete: delete_shrinking_group
examples:
  - name: instance_group_manager
virtual_fields:
  - name: operation
    description: The operation of a create that was interrupted, which the next refresh waits for.
    output: true
