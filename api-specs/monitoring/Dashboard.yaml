# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Dashboard
description: A dashboard of Cloud Monitoring, described in the API's own JSON.
references:
  api: https://cloud.google.com/monitoring/api/ref_v3/rest/v1/projects.dashboards
base_url: v1/projects/{{project}}/dashboards
self_link: v1/{{id}}
id_format: '{{id}}'
import_format: ['{{%id}}']
update_verb: PATCH
exclude_identity_generation: true
timeouts: {insert_minutes: 4, update_minutes: 4, delete_minutes: 4}
error_retry_predicates:
  - error_mentions(409, "too many concurrent edits")
  - error_mentions(409, "could not fulfill the request")
custom_code:
  encoder: move_json("dashboardJson", "")
  update_encoder: ['move_json("dashboardJson", "")', repeat_dashboard_etag]
  decoder: move_json("", "dashboardJson")
  post_create: identify_dashboard
  custom_import: import_dashboard
examples:
  - {name: dashboard, primary_resource_id: load}
mock:
  sets: {name: '{{id}}', etag: 'e{{write_count}}'}
properties:
  - name: dashboardJson
    description: >-
      The dashboard, as JSON. The API adds keys of its own, so a key that only it has is no change. To remove a key, change
      something else with it.
    required: true
    validation: {function: string_is_json}
    state_func: normalize_json
    diff_suppress_func: same_dashboard
    custom_expand: send_json_text
    custom_flatten: read_json_text
    sample: ['{"displayName": "First"}', '{"displayName": "Second"}']
