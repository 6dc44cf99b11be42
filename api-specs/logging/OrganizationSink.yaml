# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationSink
shape: Sink
arguments: {parent: 'organizations/{{org_id}}', owner: organization, has_children: true}
legacy_long_form_project: true
custom_code:
  pre_read: address_by_id
  pre_update: [complete_sink_update, address_by_id]
  pre_delete: address_by_id
examples:
  - name: organization_sink
parameters:
  - name: orgId
    description: The organization's id. A change does not move the sink.
    url_param_only: true
    required: true
    state_func: without_prefix("organizations/")
