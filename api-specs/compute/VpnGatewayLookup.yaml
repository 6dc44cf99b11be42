# yaml-language-server: $schema=../../docs/definitions.schema.json
name: VpnGatewayLookup
legacy_name: google_compute_vpn_gateway
description: A classic VPN gateway.
data_source_only: true
base_url: projects/{{project}}/regions/{{region}}/targetVpnGateways
id_format: projects/{{project}}/regions/{{region}}/targetVpnGateways/{{name}}
has_self_link: true
data_source: {optional: [], optional_computed: [project, region]}
mock:
  sets: {network: 'https://www.googleapis.com/compute/beta/projects/{{project}}/global/networks/default'}
properties:
  - {name: name, required: true, description: Its name.}
  - {name: region, description: 'Its region, by default the provider''s. It is read back as a URL.'}
  - {name: description, output: true, description: What it is for.}
  - {name: network, output: true, custom_flatten: self_link_to_v1, description: The URL of its network.}
