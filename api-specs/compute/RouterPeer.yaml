# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RouterPeer
description: A BGP session between a Cloud Router and another router.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/routers
shape: RouterPart
arguments: {list: bgpPeers}
update_verb: PATCH
id_format: projects/{{project}}/regions/{{region}}/routers/{{router}}/{{name}}
import_format: ['projects/{{project}}/regions/{{region}}/routers/{{router}}/{{name}}']
custom_code:
  encoder:
    - send_peer_priority("advertisedRoutePriority", "zero_advertised_route_priority", "is_advertised_route_priority_set")
    - send_peer_priority("customLearnedRoutePriority", "zero_custom_learned_route_priority", "is_custom_learned_priority_set")
  pre_create: add_peer_key
  custom_update: update_router_peer
  custom_delete: delete_router_peer
examples:
  - name: router_peer
mock:
  sets: {name: '{{router}}'}
parameters:
  - name: router
    description: The name of the router.
    url_param_only: true
    required: true
    immutable: true
    diff_suppress_func: compare_self_link_or_resource_name
  - name: region
    description: The router's region. By default, the provider's.
    url_param_only: true
    default_from_api: true
    immutable: true
    diff_suppress_func: compare_self_link_or_resource_name
virtual_fields:
  - name: zeroAdvertisedRoutePriority
    type: Boolean
    description: Must be true for an `advertised_route_priority` of 0, which otherwise counts as unset.
  - name: zeroCustomLearnedRoutePriority
    type: Boolean
    description: Must be true for a `custom_learned_route_priority` of 0, which otherwise counts as unset.
    default_value: false
  - {name: isAdvertisedRoutePrioritySet, type: Boolean, description: Whether an `advertised_route_priority` has ever been sent., output: true}
  - {name: isCustomLearnedPrioritySet, type: Boolean, description: Whether a `custom_learned_route_priority` has ever been sent., output: true}
properties:
  - name: name
    description: The session's name in its router.
    required: true
    immutable: true
    validation: {function: 'validate_rfc1035_name(2, 63)'}
  - {name: interface, api_name: interfaceName, description: The name of the router's interface for the session., required: true, immutable: true}
  - {name: peerAsn, type: Integer, description: The other router's autonomous system number., required: true}
  - {name: ipAddress, description: The IPv4 address of the interface., default_from_api: true}
  - {name: peerIpAddress, description: The IPv4 address of the other router. It is needed with `ip_address`., default_from_api: true}
  - name: advertisedRoutePriority
    type: Integer
    description: The priority of the routes that the peer is told of. The lowest wins.
    send_empty_value: true
  - name: advertiseMode
    type: Enum
    description: Whether the peer is told what the router advertises, or what this session lists.
    enum_values: [DEFAULT, CUSTOM]
    default_value: DEFAULT
    custom_flatten: default_if_empty
  - name: advertisedGroups
    type: Array
    description: In the custom mode, groups of ranges to advertise, such as `ALL_SUBNETS`.
    send_empty_value: true
    item_type: {type: String}
  - name: advertisedIpRanges
    type: Array
    description: In the custom mode, single ranges to advertise.
    is_set: true
    send_empty_value: true
    item_type:
      type: NestedObject
      properties:
        - {name: range, description: The range in CIDR notation., required: true}
        - {name: description, description: What the range is for., send_empty_value: true}
  - name: customLearnedIpRanges
    type: Array
    description: Ranges that the router takes as learned from the peer.
    send_empty_value: true
    item_type:
      type: NestedObject
      properties:
        - {name: range, description: 'The range in CIDR notation, or one address.', required: true}
  - name: customLearnedRoutePriority
    type: Integer
    description: The priority of the routes to those ranges. Google's default is 100.
    send_empty_value: true
  - name: bfd
    type: NestedObject
    description: Bidirectional Forwarding Detection, which notices quickly that the peer is gone.
    default_from_api: true
    properties:
      - name: sessionInitializationMode
        type: Enum
        description: Whether the router starts the detection, waits for the peer to, or does without.
        enum_values: [ACTIVE, DISABLED, PASSIVE]
        required: true
      - {name: minTransmitInterval, type: Integer, description: The fewest milliseconds between packets to the peer., default_value: 1000}
      - {name: minReceiveInterval, type: Integer, description: The fewest milliseconds between packets from the peer., default_value: 1000}
      - {name: multiplier, type: Integer, description: How many packets in a row must be missed for the peer to count as gone., default_value: 5}
  - name: enable
    type: Boolean
    description: Whether the session may be up. Turning it off withdraws its routes.
    default_value: true
    send_empty_value: true
    custom_expand: send_peer_switch
    custom_flatten: read_peer_switch
  - name: routerApplianceInstance
    description: The link of the instance that is the other router, where that is an appliance in the router's region.
    diff_suppress_func: compare_self_link_or_resource_name
    custom_expand: expand_reference("instances", "zonal")
    custom_flatten: self_link_to_v1
    sample: ['projects/{{project}}/zones/{{zone}}/instances/alpha', 'projects/{{project}}/zones/{{zone}}/instances/bravo']
  - {name: enableIpv4, type: Boolean, description: Whether IPv4 routes are exchanged., default_from_api: true, send_empty_value: true}
  - {name: enableIpv6, type: Boolean, description: Whether IPv6 routes are exchanged., default_value: false, send_empty_value: true}
  - name: ipv4NexthopAddress
    description: The interface's IPv4 next hop, in a session over IPv6.
    default_from_api: true
    validation: {function: string_is_ip_address}
  - name: peerIpv4NexthopAddress
    description: The other router's IPv4 next hop, in a session over IPv6.
    default_from_api: true
    validation: {function: string_is_ip_address}
  - name: ipv6NexthopAddress
    description: The interface's IPv6 next hop. By default Google picks one.
    default_from_api: true
    validation: {function: string_is_ip_address}
    diff_suppress_func: same_next_hop_address
    sample: ['2600:2d00:0:2::1', '2600:2d00:0:2::3']
  - name: peerIpv6NexthopAddress
    description: The other router's IPv6 next hop. By default Google picks one.
    default_from_api: true
    validation: {function: string_is_ip_address}
    diff_suppress_func: same_next_hop_address
    sample: ['2600:2d00:0:2::2', '2600:2d00:0:2::4']
  - name: exportPolicies
    type: Array
    description: The names of the route policies for what is advertised, in the order in which they apply.
    send_empty_value: true
    item_type: {type: String}
  - name: importPolicies
    type: Array
    description: The names of the route policies for what is learned, in the order in which they apply.
    send_empty_value: true
    item_type: {type: String}
  - name: md5AuthenticationKey
    api_name: md5AuthenticationKeyName
    type: NestedObject
    description: The key that authenticates the session. The router holds it, for this session alone.
    custom_expand: send_peer_key_name
    custom_flatten: read_peer_key_name
    properties:
      - {name: name, description: The key's name in the router., required: true}
      - {name: key, description: 'The secret, which the API never returns.', required: true, sensitive: true, ignore_read: true}
  - name: managementType
    description: '`MANAGED_BY_USER`, or `MANAGED_BY_ATTACHMENT` for a session that belongs to a Partner Interconnect attachment.'
    output: true
