# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RouterInterface
description: An interface of a Cloud Router, on a VPN tunnel, an Interconnect attachment or a subnetwork.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/routers
shape: RouterPart
arguments: {list: interfaces}
immutable: true
id_format: '{{region}}/{{router}}/{{name}}'
import_format: ['{{project}}/{{region}}/{{router}}/{{name}}']
timeouts: {insert_minutes: 4, delete_minutes: 4}
custom_code:
  pre_delete: forget_redundant_interface
examples:
  - name: router_peer
mock:
  sets: {name: '{{router}}'}
  replies:
    - request: GET projects/{{project}}/regions/{{region}}/vpnTunnels/{{name}}
      body: {selfLink: 'https://www.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/vpnTunnels/{{name}}'}
    - request: GET projects/{{project}}/regions/{{region}}/interconnectAttachments/{{name}}
      body: {selfLink: 'https://www.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/interconnectAttachments/{{name}}'}
parameters:
  - {name: router, description: The name of the router., url_param_only: true, required: true}
  - {shape: DefaultedPlace, arguments: {place: region}}
properties:
  - {name: name, description: The interface's name in its router., required: true}
  - name: vpnTunnel
    api_name: linkedVpnTunnel
    description: The name or the link of the VPN tunnel that it is on.
    diff_suppress_func: compare_self_link_or_resource_name
    custom_expand: send_looked_up_link("vpnTunnels")
    at_least_one_of: &anchors [ip_range, interconnect_attachment, subnetwork, vpn_tunnel]
    conflicts: [interconnect_attachment, subnetwork]
  - name: interconnectAttachment
    api_name: linkedInterconnectAttachment
    description: The name or the link of the VLAN attachment that it is on.
    diff_suppress_func: compare_self_link_or_resource_name
    custom_expand: send_looked_up_link("interconnectAttachments")
    at_least_one_of: *anchors
    conflicts: [subnetwork, vpn_tunnel]
  - name: subnetwork
    description: The link of the subnetwork that it is on, for a router appliance.
    diff_suppress_func: compare_self_link_or_resource_name
    at_least_one_of: *anchors
    conflicts: [interconnect_attachment, vpn_tunnel]
  - name: ipRange
    description: Its link-local address with the length of its range, such as `169.254.0.1/30`.
    default_from_api: true
    at_least_one_of: *anchors
  - name: ipVersion
    description: '`IPV4` or `IPV6`.'
    default_from_api: true
    validation: {function: 'string_in_slice(["IPV4", "IPV6"], false)'}
  - {name: privateIpAddress, description: Its address in `subnetwork`.}
  - {name: redundantInterface, description: The name of the interface that stands in for this one., default_from_api: true}
