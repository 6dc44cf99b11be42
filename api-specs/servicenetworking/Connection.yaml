# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Connection
description: >-
  Private services access: a peering between a VPC network and the network of a service producer, through which services
  such as Cloud SQL get private addresses.
references:
  api: https://cloud.google.com/service-infrastructure/docs/service-networking/reference/rest/v1/services.connections
base_url: services/{{service}}/connections
self_link: services/{{service}}/connections
nested_query: {keys: [connections]}
identity: [network]
update_url: services/{{service}}/connections/-?force=true
update_verb: PATCH
update_mask: true
delete_url: services/{{service}}/connections/servicenetworking-googleapis-com
delete_verb: POST
id_format: '{{network}}:{{service}}'
import_format: ['{{%network}}:{{service}}']
exclude_identity_generation: true
timeouts: {insert_minutes: 10, update_minutes: 10, delete_minutes: 10}
async:
  operation: {waiter: wait_for_connection}
custom_diff: ['plan_deletion_policy("DELETE")', plan_ranges_as_written]
custom_code:
  custom_create: connect
  pre_create: send_network("network")
  pre_read: ask_for_network
  post_read: recognize_network
  pre_update: send_network("network")
  pre_delete: send_network("consumerNetwork")
  custom_import: import_connection
examples:
  - name: connection
virtual_fields:
  - name: update_on_creation_fail
    type: Boolean
    description: Whether to take over a connection that exists with other ranges, and give it these.
    sample: [true, false]
properties:
  - name: network
    description: The VPC network, by its name, path or link.
    required: true
    immutable: true
    diff_suppress_func: compare_self_link_or_resource_name
  - name: service
    description: The producer's peering service, which for Google's own is `servicenetworking.googleapis.com`.
    required: true
    immutable: true
    url_param_only: true
  - name: reservedPeeringRanges
    type: Array
    description: The names of the reserved ranges that the producer may use. Subnetworks that it has made stay where they are.
    required: true
    diff_suppress_func: same_in_any_order("reserved_peering_ranges")
    item_type: {type: String}
  - {name: peering, output: true, description: The name of the peering in the network.}
