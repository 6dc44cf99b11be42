# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SharedVpcHostProject
description: Makes a project the host of a Shared VPC, whose networks its service projects can use.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/projects/enableXpnHost
shape: ProjectSetting
create_url: projects/{{project}}/enableXpnHost
delete_url: projects/{{project}}/disableXpnHost
delete_verb: POST
immutable: true
exclude_default_cdiff: true
custom_diff: plan_deletion_policy("DELETE")
timeouts: {insert_minutes: 4, delete_minutes: 4}
custom_code:
  pre_read: skip_read_after_write
  decoder: gone_unless_equal("xpnProjectStatus", "HOST")
examples:
  - name: shared_vpc
mock:
  sets: {xpnProjectStatus: HOST}
parameters:
  - {name: project, description: The id of the project., url_param_only: true, required: true}
