# yaml-language-server: $schema=../../../docs/definitions.schema.json
fields:
  - {name: name, required: true, description: The name under which the address is reserved.}
  - {name: address, output: true, description: The IP address.}
  - {name: addressType, output: true, description: '`INTERNAL` or `EXTERNAL`.'}
  - {name: prefixLength, type: Integer, output: true, description: 'The length of the prefix, if it is a range.'}
  - {name: purpose, output: true, description: What it may be used for.}
  - {name: network, output: true, description: The network that an internal range lies in.}
  - {name: subnetwork, output: true, description: The subnetwork that an internal address lies in.}
  - {name: networkTier, output: true, description: '`PREMIUM` or `STANDARD`.'}
  - {name: status, output: true, description: '`RESERVING`, `RESERVED` or `IN_USE`.'}
  - {name: users, output: true, description: Always null.}
