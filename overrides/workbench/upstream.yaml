# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  WorkbenchInstanceAcceleratorDiffSuppress: empty_or_unset_block_diff_suppress
  WorkbenchInstanceKmsDiffSuppress: ignore_key_version
  WorkbenchInstanceMetadataDiffSuppress: keep_service_metadata
  WorkbenchInstanceTagsDiffSuppress: keep_service_tags
  workbenchMetadataCustomizeDiff: replace_on_fixed_metadata
  custom_flatten/workbench_instance_boot_disk_type_flatten: keep_state
  custom_flatten/workbench_instance_data_disk_type_flatten: keep_state
  custom_flatten/workbench_instance_vm_image_flatten: keep_state
  post_create/workbench_instance: settle_new_instance
  pre_update/workbench_instance: prepare_update
  post_update/workbench_instance: restore_desired_state
  IsWorkbenchQueueError: error_mentions(409, "unable to queue the operation")
resources:
  Instance:
    samples:
      # No update mask names these.
      enableManagedEuc: true
      enableThirdPartyIdentity: true
      # A resize is a call of its own, whose effect the mock cannot keep.
      gceSetup.bootDisk.diskSizeGb: '150'
      gceSetup.dataDisks.diskSizeGb: '150'
    mock:
      sets: {state: ACTIVE}
      replies:
        - {request: 'POST {{%instance}}:start', body: {done: true}}
        - {request: 'POST {{%instance}}:stop', body: {done: true}}
        - {request: 'POST {{%instance}}:resizeDisk', body: {done: true}}
