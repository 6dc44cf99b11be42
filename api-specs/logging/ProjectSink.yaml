# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectSink
shape: Sink
arguments: {parent: 'projects/{{project}}', owner: project}
docs:
  note: >-
    Nothing arrives until `writer_identity` may write to the destination. A create takes over a sink that already has
    the name. That is the way to manage `_Default` and `_Required`, which a destroy only forgets.
create_url: projects/{{project}}/sinks
update_url: projects/{{project}}/sinks/{{name}}
bills_project: false
custom_diff: [plan_writer_identity, plan_deletion_policy("DELETE")]
custom_code:
  custom_create: acquire_or_create_sink
  pre_create: choose_writer
  pre_update: [complete_sink_update, choose_writer]
  pre_delete: spare_built_in("name")
  decoder: read_writer_kind
examples:
  - name: project_sink
parameters:
  - name: uniqueWriterIdentity
    type: Boolean
    description: >-
      Whether the sink writes as a service account of the project's own, in place of one that all projects share.
      `bigquery_options` and a destination in another project need that.
    url_param_only: true
    default_value: true
    sample: true
  - name: customWriterIdentity
    description: A service account of yours as which to write to a log bucket, as `serviceAccount:EMAIL`.
    url_param_only: true
