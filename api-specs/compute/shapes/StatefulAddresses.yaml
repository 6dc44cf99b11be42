# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  kind:
field:
  type: Array
  description: The $(kind) addresses that each instance keeps when it is recreated.
  custom_expand: send_stateful_addresses
  custom_flatten: read_stateful_addresses
  item_type:
    type: NestedObject
    properties:
      - {name: interfaceName, description: 'The network interface that has the address, such as `nic0`.'}
      - {shape: StatefulDeleteRule, arguments: {object: address}}
