# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Run v2.
hooks:
  pre_delete/cloudrunv2_job_deletion_policy: refuse_while("deletion_protection")
  pre_delete/cloudrunv2_service_deletion_policy: refuse_while("deletion_protection")
  pre_delete/cloudrunv2_worker_pool_deletion_policy: refuse_while("deletion_protection")
  cloudRunV2ServiceResourceLimitsDiffSuppress: keep_default_cpu
  encoders/cloudrunv2_worker_pool: remove_json(["name"])
  # The name is immutable, so an update does not carry it.
  update_encoder/cloudrunv2_worker_pool: []
resources:
  Job:
    data_source: {optional: [location, project]}
  Service:
    data_source: {optional: [location, project]}
  WorkerPool:
    data_source: {optional: [location, project]}
