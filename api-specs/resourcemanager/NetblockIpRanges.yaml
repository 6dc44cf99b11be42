# yaml-language-server: $schema=../../docs/definitions.schema.json
name: NetblockIpRanges
legacy_name: google_netblock_ip_ranges
description: Ranges of addresses that Google uses, for firewall rules and routes.
data_source_only: true
base_url: netblocks
self_link: netblocks
data_source:
  optional: [rangeType]
  id_format: netblock-ip-ranges-{{range_type}}
  custom_read: read_netblocks
mock:
  replies:
    - {request: GET ipranges/goog.json, body: {prefixes: [{ipv4Prefix: 192.0.2.0/24}, {ipv6Prefix: '2001:db8::/32'}]}}
    - {request: GET ipranges/cloud.json, body: {prefixes: [{ipv4Prefix: 192.0.2.64/26}, {ipv6Prefix: '2001:db8::/33'}]}}
parameters:
  - name: rangeType
    type: Enum
    url_param_only: true
    default_value: cloud-netblocks
    sample: private-googleapis
    description: Which ranges. The three kinds of `netblocks` come from the lists that Google publishes at `www.gstatic.com`.
    enum_values:
      - cloud-netblocks
      - google-netblocks
      - default-domains-netblocks
      - restricted-googleapis
      - restricted-googleapis-with-directconnectivity
      - private-googleapis
      - private-googleapis-with-directconnectivity
      - dns-forwarders
      - iap-forwarders
      - health-checkers
      - legacy-health-checkers
properties:
  - {name: cidrBlocks, type: Array, item_type: {type: String}, output: true, description: All of them.}
  - {name: cidrBlocksIpv4, type: Array, item_type: {type: String}, output: true, description: Those of IPv4.}
  - {name: cidrBlocksIpv6, type: Array, item_type: {type: String}, output: true, description: Those of IPv6.}
