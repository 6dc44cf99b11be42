# yaml-language-server: $schema=../../docs/definitions.schema.json
name: PeeredDnsDomain
description: A DNS suffix for which a service producer's network asks the peered VPC network.
references:
  api: https://cloud.google.com/service-infrastructure/docs/service-networking/reference/rest/v1/services.projects.global.networks.peeredDnsDomains
base_url: services/{{service}}/projects/{{project}}/global/networks/{{network}}/peeredDnsDomains
self_link: services/{{service}}/projects/{{project}}/global/networks/{{network}}/peeredDnsDomains
delete_url: services/{{service}}/projects/{{project}}/global/networks/{{network}}/peeredDnsDomains/{{name}}
nested_query: {keys: [peeredDnsDomains]}
immutable: true
id_format: '{{parent}}/peeredDnsDomains/{{name}}'
import_format: ['services/{{service}}/projects/{{project}}/global/networks/{{network}}/peeredDnsDomains/{{name}}']
exclude_identity_generation: true
timeouts: {only: [create, read, delete], insert_minutes: 20, read_minutes: 10, delete_minutes: 20}
async:
  actions: [create]
  operation: {base_url: '{{op_id}}'}
data_source:
  required: [project, service, network, name]
  optional_computed: [deletion_policy]
  null_when_missing: true
custom_code:
  pre_create: address_domains
  pre_read: address_domains
  post_read: refresh_id
  pre_delete: set_url("{{id}}")
examples:
  - name: peered_dns_domain
parameters:
  - name: service
    description: The producer's peering service.
    url_param_only: true
    default_value: servicenetworking.googleapis.com
  - {name: network, required: true, url_param_only: true, description: The name of the VPC network.}
properties:
  - {name: name, required: true, description: 'The name of the domain, unique in the network.'}
  - {name: dnsSuffix, required: true, description: 'The suffix, with its closing dot.'}
  - name: parent
    description: The path of the network below the service, with its project's number.
    output: true
    ignore_read: true
