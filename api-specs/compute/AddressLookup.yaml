# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AddressLookup
legacy_name: google_compute_address
description: An IP address that is reserved in a region.
data_source_only: true
base_url: projects/{{project}}/regions/{{region}}/addresses
has_self_link: true
data_source: {optional: [], optional_computed: [project, region], unread: [users]}
mock: {hides: [users]}
parameters:
  - {name: region, url_param_only: true, description: Its region. By default the provider's.}
properties:
  - {shape: AddressFacts}
