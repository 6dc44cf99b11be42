# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Filestore.
hooks:
  # The API answers with addresses where the user may have named a range.
  custom_flatten/filestore_instance_networks_reserved_ip_range: keep_state
  pre_create/filestore_instance: default_to_zone
  post_create/filestore_instance: reach_replica_state
  post_update/filestore_instance: reach_replica_state
  upgrade_instance_v0: fill_state("location", "zone")

resources:
  Instance:
    data_source: {optional: [project, location]}
    samples: {location: us-central1-a}
    mock:
      replies:
        - {request: 'POST projects/{{project}}/locations/{{location}}/instances/{{name}}:pauseReplica', body: {name: pause, done: true}}
        - {request: 'POST projects/{{project}}/locations/{{location}}/instances/{{name}}:resumeReplica', body: {name: resume, done: true}}
