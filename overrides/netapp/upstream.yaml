# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_update/netapp_storagepool: switch_zones
  ProjectIDDiffSuppress: same_in_any_project
  SuppressHasRootAccessDiff: keep_when_unset
  SuppressSquashModeDiff: keep_when_unset
  pre_delete/netapp_volume_force_delete: force_by_policy
  pre_update/netapp_volume_update: [send_block_devices, send_export_rules]
  post_create/netapp_volume_replication_post_create: wait_until_mirrored
  post_delete/netapp_volume_replication_delete_destination_volume: delete_destination
  post_update/netapp_volume_replication_mirror_state: stop_or_resume
  pre_delete/netapp_volume_replication_stop_before_delete: stop_before_delete
  post_create/KMS_Verify: verify_key_access
  # The decoder below sets `replication_enabled`.
  custom_flatten/netapp_volume_replicaton_mirror_state: []

resources:
  VolumeReplication:
    mock:
      replies:
        - {request: 'POST {{%replication}}:stop', body: {done: true, response: {}}}
        - {request: 'POST {{%replication}}:resume', body: {done: true, response: {}}}
    decoder: decode_enabled
  StoragePool:
    mock:
      replies:
        - {request: 'POST {{%pool}}:switch', body: {done: true, response: {}}}
  kmsconfig:
    mock:
      replies:
        - {request: 'POST {{%config}}:verify', body: {}}
  Volume:
    samples:
      # An update sends a device's fields in snake case, which the mock does not read.
      blockDevices.name: sample
      blockDevices.hostGroups: [sample]
