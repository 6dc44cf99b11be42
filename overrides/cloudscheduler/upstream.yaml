# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Scheduler.
hooks:
  LastSlashDiffSuppress: same_but_for_last_slash
  authHeaderDiffSuppress: keep_token_defaults
  validateAuthHeaders: refuse_two_tokens
  validateHttpHeaders: refuse_reserved_headers
  custom_flatten/cloud_scheduler_paused: read_paused
  custom_flatten/cloudscheduler_job_appenginerouting: read_routing
  custom_flatten/http_headers: read_own_headers
  encoders/cloud_scheduler: remove_json(["paused"])
  update_encoder/cloud_scheduler: remove_json(["paused"])
  post_create/cloud_scheduler: pause_or_resume
  post_update/cloud_scheduler: pause_or_resume

resources:
  Job:
    samples:
      httpTarget.oidcToken: []
      paused: false
    mock:
      replies:
        - {request: 'POST projects/{{project}}/locations/{{region}}/jobs/{{name}}:resume'}
        - {request: 'POST projects/{{project}}/locations/{{region}}/jobs/{{name}}:pause'}
