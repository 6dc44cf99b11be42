# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Build.
hooks:
  # Repositories are connected by methods of their own.
  encoders/cloudbuild_bitbucketserver_config: remove_json(["connectedRepositories"])
  pre_update/cloudbuild_bitbucketserver_config: remove_from_mask(["connectedRepositories"])
  post_create/cloudbuild_bitbucketserver_config: sync_repositories
  post_update/cloudbuild_bitbucketserver_config: sync_repositories

  stepTimeoutCustomizeDiff: check_step_timeouts
  custom_flatten/cloudbuild_approval_required: read_approval
  post_create/cloudbuild_trigger_id: shorten_new_trigger_id
  post_import/cloudbuild_trigger: locate_imported_trigger
  pre_read/cloudbuild_trigger: read_global_by_default
  pre_update/cloudbuild_trigger: send_trigger_id
  # Version 1 holds the same values as version 0.
  upgrade_trigger_v0: []
  upgrade_trigger_v1: set_state("location", "global")

resources:
  Trigger:
    data_source: {after_read: shorten_found_trigger_id}
    samples:
      location: global
      build.timeout: [600s, 900s]
      build.step.timeout: [60s, 90s]
    old_schema_version: 1
  BitbucketServerConfig:
    # Other methods connect repositories, and the mock's canned replies cannot change the object.
    samples: {connectedRepositories: []}
    mock:
      replies:
        - {request: 'POST {{server}}/connectedRepositories:batchCreate'}
        - {request: 'POST {{server}}:removeBitbucketServerConnectedRepository'}
