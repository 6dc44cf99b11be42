# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AttachedDisk
description: >-
  Attaches a disk to an instance that is managed elsewhere. A `google_compute_instance` would detach it again, unless
  its `ignore_changes` lists `attached_disk`.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instances/attachDisk
base_url: projects/{{project}}/zones/{{zone}}/instances/{{instance}}
self_link: projects/{{project}}/zones/{{zone}}/instances/{{instance}}
create_url: projects/{{project}}/zones/{{zone}}/instances/{{instance}}/attachDisk
delete_url: projects/{{project}}/zones/{{zone}}/instances/{{instance}}/detachDisk
delete_verb: POST
id_format: projects/{{project}}/zones/{{zone}}/instances/{{instance}}/{{disk}}
import_format: ['projects/{{project}}/zones/{{zone}}/instances/{{instance}}/{{disk}}']
immutable: true
exclude_identity_generation: true
timeouts: {only: [create, delete], insert_minutes: 5, delete_minutes: 5}
async:
  operation: {waiter: wait_for_compute_operation}
custom_diff: plan_zone_of_instance
custom_code:
  encoder: encode_attachment
  pre_read: address_attachment
  decoder: decode_attachment
  pre_delete: name_device_to_detach
mock:
  sets:
    selfLink: https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/{{instance}}
    disks: [{source: '{{object.source}}', deviceName: '{{object.deviceName}}', mode: '{{object.mode}}'}]
parameters:
  - name: instance
    description: The name or link of the instance.
    url_param_only: true
    required: true
    diff_suppress_func: compare_self_link_or_resource_name
  - name: zone
    description: The zone of an instance that is given by name. By default the provider's.
    url_param_only: true
    default_from_api: true
    sample: '{{zone}}'
properties:
  - name: disk
    api_name: source
    description: The name of a disk in the instance's zone, or the link of a disk.
    required: true
    diff_suppress_func: compare_self_link_or_resource_name
    custom_flatten: path_from_self_link
  - name: deviceName
    description: Its name under `/dev/disk/by-id/google-`.
    default_from_api: true
    server_default: persistent-disk-1
  - name: mode
    description: How it is attached, `READ_WRITE` or `READ_ONLY`.
    default_value: READ_WRITE
    validation: {function: 'string_in_slice(["READ_WRITE", "READ_ONLY"], false)'}
  - name: interface
    description: Its interface, `SCSI` or `NVME`. By default the one that suits the machine type.
    ignore_read: true
    validation: {function: 'string_in_slice(["SCSI", "NVME"], false)'}
