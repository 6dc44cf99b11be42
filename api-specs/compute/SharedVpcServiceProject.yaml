# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SharedVpcServiceProject
description: Lets a project use the networks of a Shared VPC's host project.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/projects/enableXpnResource
self_link: projects/{{service_project}}/getXpnHost
create_url: projects/{{host_project}}/enableXpnResource
create_body: &project {xpnResource: {id: '{{service_project}}', type: PROJECT}}
delete_url: projects/{{host_project}}/disableXpnResource
delete_verb: POST
delete_body: *project
immutable: true
id_format: '{{host_project}}/{{service_project}}'
import_format: ['{{host_project}}/{{service_project}}']
exclude_identity_generation: true
timeouts: {only: [create, delete], insert_minutes: 4, delete_minutes: 4}
async: {operation: {waiter: wait_for_compute_operation}}
custom_code:
  pre_read: skip_read_after_write
  decoder: gone_unless_equal("name", "{{host_project}}")
  pre_delete: skip_when("deletion_policy", "ABANDON")
  custom_delete: detach_service_project
examples:
  - name: shared_vpc
mock:
  sets: {name: '{{host_project}}'}
parameters:
  - {name: hostProject, description: The id of the host project., url_param_only: true, required: true}
virtual_fields:
  - name: deletionPolicy
    description: With `ABANDON`, a destroy leaves the project attached.
    validation: {function: 'string_in_slice(["ABANDON", ""], false)'}
properties:
  - {name: serviceProject, description: The id of the project that uses the networks., required: true, ignore_read: true}
