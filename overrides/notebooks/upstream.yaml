# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  NotebooksInstanceKmsDiffSuppress: same_key_in_any_version
  NotebooksInstanceScopesDiffSuppress: >-
    same_but_for("service_account_scopes",
    ["https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/userinfo.email"])
  NotebooksInstanceTagsDiffSuppress: same_but_for("tags", ["deeplearning-vm", "notebook-instance"])
  post_create/notebooks_instance: settle_new_instance
  post_update/notebooks_instance: start_or_stop
  update_encoder/notebooks_instance: move_json("metadata", "items")
  upgrade_instance_v0: split_labels
  NotebooksRuntimeLabelDiffSuppress: keep_runtime_labels
  pre_update/notebooks_runtime: switch_machine
resources:
  Instance:
    mock:
      sets: {state: ACTIVE}
      replies:
        - {request: 'POST {{%instance}}:start', body: {done: true, response: {}}}
        - {request: 'POST {{%instance}}:stop', body: {done: true, response: {}}}
  Runtime:
    mock:
      replies:
        - {request: 'POST {{%runtime}}:switch', body: {done: true, response: {}}}
    samples:
      # A change is a call of its own, whose effect the mock cannot keep.
      virtualMachine: [{virtual_machine_config: [{machine_type: sample, data_disk: [{interface: SCSI}]}]}]
      # No update mask names these.
      softwareConfig.kernels: [{repository: sample}]
      softwareConfig.notebookUpgradeSchedule: sample
      softwareConfig.postStartupScriptBehavior: RUN_EVERY_START
      softwareConfig.enableHealthMonitoring: true
      softwareConfig.installGpuDriver: true
