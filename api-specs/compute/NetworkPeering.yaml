# yaml-language-server: $schema=../../docs/definitions.schema.json
name: NetworkPeering
description: One side of a peering between two VPC networks. Traffic flows once the other network has its side too.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/networks/addPeering
# `network` is a link, which `address_network` cuts down to its path.
self_link: '{{network}}'
create_url: '{{network}}/addPeering'
update_url: '{{network}}/updatePeering'
update_verb: PATCH
delete_url: '{{network}}/removePeering'
delete_verb: POST
delete_body: {name: '{{name}}'}
request_wrapper: networkPeering
nested_query: {keys: [peerings]}
id_format: '{{network}}/{{name}}'
import_format: ['{{project}}/{{network}}/{{name}}']
exclude_identity_generation: true
timeouts: {insert_minutes: 4, update_minutes: 4, delete_minutes: 4}
async: {operation: {waiter: wait_for_compute_operation}}
custom_diff: plan_deletion_policy("DELETE")
custom_code:
  encoder: set_json_value("exchangeSubnetRoutes", "true")
  pre_create: address_network
  pre_read: address_network
  pre_update: address_network
  pre_delete: address_network
  custom_create: create_peering
  custom_update: update_peering
  custom_delete: delete_peering
  custom_import: import_peering
examples:
  - name: network_peering
mock:
  accepts: [exchangeSubnetRoutes]
  create: POST projects/{{project}}/global/networks/{{network}}/addPeering
  read: GET projects/{{project}}/global/networks/{{network}}
  update: PATCH projects/{{project}}/global/networks/{{network}}/updatePeering
  delete: POST projects/{{project}}/global/networks/{{network}}/removePeering
  wrapped_in: [networkPeering]
  replies:
    - request: GET projects/{{project}}/global/networks/{{network}}
      body: {selfLink: 'https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/{{network}}'}
parameters:
  - name: network
    description: The link of the network that has this side.
    url_param_only: true
    required: true
    immutable: true
    diff_suppress_func: compare_self_link_relative_paths
    validation: &link
      regex: 'projects/(([-a-z0-9]{1,63}\.)*[a-z]([-a-z0-9]{0,61}[a-z0-9])?:)?[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/global/networks/[a-z]([-a-z0-9]*[a-z0-9])?$'
    sample:
      - https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/alpha
      - https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/bravo
properties:
  - name: name
    description: The peering's name in its network.
    required: true
    immutable: true
    sent_in_update: true
    validation: &name {regex: '^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'}
  - name: peerNetwork
    api_name: network
    description: The link of the other network, which may be in another project.
    required: true
    immutable: true
    diff_suppress_func: compare_self_link_relative_paths
    validation: *link
    sent_in_update: true
    sample: ['projects/other-project/global/networks/charlie', 'projects/other-project/global/networks/delta']
  - name: exportCustomRoutes
    type: Boolean
    description: Whether the other network is offered this one's custom routes.
    default_value: false
    send_empty_value: true
  - name: importCustomRoutes
    type: Boolean
    description: Whether this network takes the other's custom routes.
    default_value: false
    send_empty_value: true
  - name: exportSubnetRoutesWithPublicIp
    type: Boolean
    description: Whether the other network is offered the routes to subnetworks with public ranges.
    default_value: true
    immutable: true
    send_empty_value: true
    sent_in_update: true
  - name: importSubnetRoutesWithPublicIp
    type: Boolean
    description: Whether this network takes the other's routes to subnetworks with public ranges.
    immutable: true
    sent_in_update: true
  - name: stackType
    description: 'Which traffic passes: `IPV4_ONLY` or `IPV4_IPV6`.'
    default_value: IPV4_ONLY
    validation: {function: 'string_in_slice(["IPV4_ONLY", "IPV4_IPV6"], false)'}
    custom_flatten: read_or("IPV4_ONLY")
  - name: updateStrategy
    description: Whether each side can change or delete the peering alone (`INDEPENDENT`), or both must agree (`CONSENSUS`).
    default_value: INDEPENDENT
    validation: {function: 'string_in_slice(["INDEPENDENT", "CONSENSUS"], false)'}
    custom_flatten: read_or("INDEPENDENT")
  - {name: state, description: '`ACTIVE` once both sides exist, and `INACTIVE` until then.', output: true}
  - {name: stateDetails, description: Why it has that state., output: true}
data_source:
  bare_schema: true
  read_minutes: 4
  after_read: name_peering
  fields:
    - {name: name, description: The peering's name., required: true, validation: *name}
    - {name: network, description: The link of the network that has it., url_param_only: true, required: true, validation: *link}
