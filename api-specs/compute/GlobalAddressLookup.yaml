# yaml-language-server: $schema=../../docs/definitions.schema.json
name: GlobalAddressLookup
legacy_name: google_compute_global_address
description: An IP address or a range that is reserved globally.
data_source_only: true
base_url: projects/{{project}}/global/addresses
has_self_link: true
data_source: {optional: [], optional_computed: [project], unread: [users]}
mock: {hides: [users]}
properties:
  - {shape: AddressFacts}
