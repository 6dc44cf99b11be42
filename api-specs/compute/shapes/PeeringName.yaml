field:
  description: The peering's name in its network.
  required: true
  immutable: true
  validation: {regex: '^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$'}
