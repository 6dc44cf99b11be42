# yaml-language-server: $schema=../../docs/definitions.schema.json
name: NetworkLookup
legacy_name: google_compute_network
description: A VPC network.
data_source_only: true
base_url: projects/{{project}}/global/networks
has_self_link: true
data_source:
  optional: [project, networkProfile]
  unread: [project]
properties:
  - {name: name, required: true, description: Its name.}
  - {name: description, output: true, description: What it is for.}
  - {name: networkId, api_name: id, type: Integer, format: int64, output: true, description: Its number.}
  - name: numericId
    api_name: id
    output: true
    custom_flatten: read_or("0")
    deprecation_message: Use `network_id`.
    description: Its number, as text.
  - {name: gatewayIpv4, api_name: gatewayIPv4, output: true, description: The gateway of a legacy network.}
  - {name: internalIpv6Range, output: true, description: Its range of internal IPv6 addresses.}
  - {name: networkProfile, description: The URL of its profile. The API's value takes the place of one that is set.}
  - name: subnetworksSelfLinks
    api_name: subnetworks
    type: Array
    item_type: {type: String}
    output: true
    description: The URLs of its subnetworks.
