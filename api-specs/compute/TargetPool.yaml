# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TargetPool
description: The instances among which a network load balancer's forwarding rule spreads its traffic.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/targetPools
base_url: projects/{{project}}/regions/{{region}}/targetPools
has_self_link: true
exclude_identity_generation: true
taint_resource_on_failed_create: true
timeouts: {insert_minutes: 4, update_minutes: 4, delete_minutes: 4}
async: {operation: {waiter: wait_for_compute_operation}}
custom_code:
  encoder: ['set_json("description", "{{description}}")', 'set_json("sessionAffinity", "{{session_affinity}}")']
  custom_update: update_target_pool
mock:
  accepts: [description]
  actions:
    - request: POST projects/{{project}}/regions/{{region}}/targetPools/{{name}}/addHealthCheck
      adds: {healthChecks: '{{body.healthChecks.*.healthCheck}}'}
    - request: POST projects/{{project}}/regions/{{region}}/targetPools/{{name}}/removeHealthCheck
      drops: {healthChecks: '{{body.healthChecks.*.healthCheck}}'}
    - request: POST projects/{{project}}/regions/{{region}}/targetPools/{{name}}/addInstance
      adds: {instances: '{{body.instances.*.instance}}'}
    - request: POST projects/{{project}}/regions/{{region}}/targetPools/{{name}}/removeInstance
      drops: {instances: '{{body.instances.*.instance}}'}
    - request: POST projects/{{project}}/regions/{{region}}/targetPools/{{name}}/setBackup
      sets: {backupPool: '{{body.target}}'}
parameters:
  - {shape: DefaultedPlace, arguments: {place: region}}
properties:
  - {name: name, description: The pool's name., required: true, immutable: true}
  - {name: description, description: What the pool is for., immutable: true}
  - {name: backupPool, description: The link of the pool that takes over. It needs a `failover_ratio`.}
  - name: failoverRatio
    type: Double
    description: The share of healthy instances, from 0 to 1, at or below which `backup_pool` takes over.
    immutable: true
  - name: healthChecks
    type: Array
    description: The name or the link of a legacy HTTP health check. No other kind works here.
    max_size: 1
    diff_suppress_func: compare_self_link_or_resource_name
    custom_expand: expand_reference("httpHealthChecks", "global")
    item_type: {type: String}
    sample: [['projects/{{project}}/global/httpHealthChecks/alpha'], ['projects/{{project}}/global/httpHealthChecks/bravo']]
  - name: instances
    type: Array
    description: The instances, each as its link or as `zone/name`. They need not exist yet.
    default_from_api: true
    is_set: true
    set_hash_func: identify_pool_instance
    state_func: shorten_pool_instance
    custom_expand: send_pool_instances
    custom_flatten: read_pool_instances
    item_type: {type: String}
    sample: [['{{zone}}/alpha', '{{zone}}/bravo'], ['{{zone}}/bravo', '{{zone}}/charlie']]
  - name: sessionAffinity
    description: 'What keeps a client with one instance: `NONE`, `CLIENT_IP` or `CLIENT_IP_PROTO`.'
    default_value: NONE
    immutable: true
