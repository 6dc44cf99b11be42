# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectService
legacy_name: google_project_service
description: An API that is enabled in a project.
references:
  api: https://cloud.google.com/service-usage/docs/reference/rest/v1/services
docs:
  note: Services that Terraform enables or reads at the same time share their requests, as the provider's `batching` block allows.
base_url: projects/{{project}}/services
self_link: projects/{{project}}/services/{{service}}
create_url: projects/{{project}}/services/{{service}}:enable
delete_url: projects/{{project}}/services/{{service}}:disable
delete_verb: POST
id_format: '{{project}}/{{service}}'
import_format: ['{{project}}/{{service}}']
immutable: true
exclude_identity_generation: true
timeouts: {only: [create, read, update, delete], insert_minutes: 20, read_minutes: 10, update_minutes: 20, delete_minutes: 20}
custom_code:
  custom_create: enable_in_batch
  pre_read: read_in_batch
  custom_delete: disable_if_wanted
data_source:
  bare_schema: true
  null_when_missing: true
  custom_read: look_up_service
examples:
  - name: project_service
mock:
  operations: true
  list: {request: 'GET projects/{{project}}/services', items: services}
  batch: {request: 'POST projects/{{project}}/services:batchEnable', adds: serviceIds, placeholder: service}
  actions:
    - request: POST projects/{{project}}/services/{{service}}:enable
parameters:
  - name: project
    description: The project, by default the provider's.
    default_from_api: true
    url_param_only: true
    diff_suppress_func: compare_resource_names
  - name: service
    description: The API's domain, such as `pubsub.googleapis.com`.
    required: true
    url_param_only: true
    validation: {function: validate_service}
    sample: [pubsub.googleapis.com, run.googleapis.com]
virtual_fields:
  - name: disable_on_destroy
    type: Boolean
    description: Whether a destroy disables the API. Otherwise it stays enabled.
    sample: true
  - name: disable_dependent_services
    type: Boolean
    description: Whether the APIs that depend on this one are disabled with it. Otherwise they make the destroy fail.
