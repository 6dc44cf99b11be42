# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectBucketConfig
shape: BucketConfig
arguments: {collection: projects, attribute: project, owner: project, sample: '{{project}}', keeps_indexes: false}
description: A log bucket of a project, or the settings of one that the project already has, such as `_Default`.
singleton: false
bills_project: false
create_url: projects/{{project}}/locations/{{location}}/buckets:createAsync?bucketId={{bucket_id}}
async:
  actions: [create]
# Its `deletion_policy` has no default in a plan or in state.
deletion_policy_exclude: true
custom_diff: []
custom_code:
  custom_create: acquire_or_create_bucket
  custom_update: update_bucket
  encoder: send_even_if_empty(["description"])
  pre_create: complete_new_bucket
  pre_update: [unmask_unchanged, leave_out_lone_settings]
  pre_delete: [obey_deletion_policy, spare_built_in("bucket_id")]
  post_import: set_attribute("project", "projects/{{project}}")
examples:
  - name: project_bucket
mock:
  actions:
    - request: POST projects/{{project}}/locations/{{location}}/buckets/{{bucket_id}}:updateAsync
      sets: {analyticsEnabled: '{{body.analyticsEnabled}}'}
properties:
  - name: locked
    type: Boolean
    description: >-
      Whether `retention_days` is fixed for good, and the bucket cannot be deleted while it holds entries. An update
      locks it after all other changes.
  - name: enableAnalytics
    api_name: analyticsEnabled
    type: Boolean
    description: Whether entries can be queried with SQL. Once it is on, it stays on.
    send_empty_value: true
    diff_suppress_func: stays_on
  - name: deletionPolicy
    description: >-
      What a destroy does: `DELETE` deletes the bucket, `ABANDON` only forgets it, and `PREVENT` fails. By default the
      provider's setting, or else `DELETE`.
    client_side: true
    default_from_api: true
