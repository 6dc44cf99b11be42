# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  WorkbenchInstanceAcceleratorDiffSuppress: ignore_bare_accelerator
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
        - {request: 'POST {{%instance}}:start', body: {done: true, response: {}}}
        - {request: 'POST {{%instance}}:stop', body: {done: true, response: {}}}
        - {request: 'POST {{%instance}}:resizeDisk', body: {done: true, response: {}}}
releases:
  d57784406a:
    hooks:
      WorkbenchInstanceMetadataDiffSuppress: keep_service_metadata_and_agent
      pre_update/workbench_instance:
        - prepare_update
        - >-
          mask_changes([
          ("enable_deletion_protection", "enable_deletion_protection"),
          ("gce_setup.0.min_cpu_platform", "gce_setup.min_cpu_platform"),
          ("gce_setup.0.data_disks.0.resource_policies", "gce_setup.data_disks.resource_policies")])
    resources:
      Instance:
        samples:
          # The mock cannot apply a mask that reaches into a list.
          gceSetup.dataDisks.resourcePolicies: [daily]
