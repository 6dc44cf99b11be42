# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SubnetworkLookup
legacy_name: google_compute_subnetwork
description: A subnetwork, by its name or by its URL.
data_source_only: true
base_url: projects/{{project}}/regions/{{region}}/subnetworks
data_source:
  required: []
  optional: [name]
  optional_computed: [project, region, selfLink]
  before_read: locate_subnetwork
  sample: {self_link: ''}
parameters:
  - {name: name, url_param_only: true, description: Its name.}
  - {name: region, url_param_only: true, description: Its region. By default the provider's.}
properties:
  - {name: selfLink, description: 'Its URL, which comes before `name`, `region` and `project`.'}
  - {name: subnetworkId, api_name: id, type: Integer, format: int64, output: true, description: Its number.}
  - {name: description, output: true, description: What it is for.}
  - {name: network, output: true, description: The URL of its network.}
  - {name: ipCidrRange, output: true, description: Its primary range.}
  - {name: gatewayAddress, output: true, description: The address of its gateway.}
  - {name: privateIpGoogleAccess, type: Boolean, output: true, description: Whether instances with no external address reach Google's APIs.}
  - {name: stackType, output: true, description: Which versions of IP it has.}
  - {name: ipv6AccessType, output: true, description: Whether its IPv6 addresses are `INTERNAL` or `EXTERNAL`.}
  - {name: internalIpv6Prefix, output: true, description: Its internal IPv6 range.}
  - {name: externalIpv6Prefix, output: true, description: Its external IPv6 range.}
  - name: secondaryIpRange
    api_name: secondaryIpRanges
    type: Array
    output: true
    description: Its further ranges.
    item_type:
      type: NestedObject
      properties:
        - {name: rangeName, output: true, description: The range's name.}
        - {name: ipCidrRange, output: true, description: Its addresses.}
