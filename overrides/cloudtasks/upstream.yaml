# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Tasks.
hooks:
  suppressOmittedMaxDuration: same_retry_limit
  custom_expand/qualify_queue_name: send_template("projects/{{project}}/locations/{{location}}/queues/{{name}}")
  custom_flatten/cloudtasks_queue_appenginerouting: read_routing_host
  post_create/cloud_tasks_queue_state: reach_desired_state
  post_update/cloud_tasks_queue_state: reach_desired_state

resources:
  Queue:
    mock:
      replies:
        - {request: 'POST {{queue}}:pause'}
        - {request: 'POST {{queue}}:resume'}
