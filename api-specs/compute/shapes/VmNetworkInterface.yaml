# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  template:
  regional: false
field:
  type: NestedObject
  properties:
    - name: name
      description: The name that Compute Engine gives the interface, such as `nic0`.
      output: true
    - name: fingerprint
      unless: $(template)
      description: The version of the interface, which a patch must carry.
      exclude: true
      server_default: v1
    - name: network
      description: The name or link of the network. It follows from `subnetwork`, where that is set.
      default_from_api: true
      immutable: $(template)
      diff_suppress_func: compare_self_link_or_resource_name
      custom_expand: expand_reference("networks", "global")
      custom_flatten: self_link_to_v1
      sample: {}
    - name: subnetwork
      description: The name or link of the subnetwork. A network in custom mode needs one.
      default_from_api: true
      immutable: $(template)
      diff_suppress_func: compare_self_link_or_resource_name
      custom_expand: send_subnetwork
      custom_flatten: self_link_to_v1
    - name: subnetworkProject
      description: The project of a subnetwork that is given by name. By default the provider's.
      default_from_api: true
      immutable: $(template)
      custom_expand: send_nothing
      custom_flatten: read_subnetwork_project
      sample: '{{project}}'
    - name: networkAttachment
      description: The network attachment that a Private Service Connect interface connects to.
      default_from_api: true
      immutable: true
      diff_suppress_func: compare_self_link_or_resource_name
      custom_flatten: path_from_self_link
      sample: ['projects/{{project}}/regions/{{region}}/networkAttachments/alpha', 'projects/{{project}}/regions/{{region}}/networkAttachments/bravo']
    - name: networkIp
      unless: $(template)
      api_name: networkIP
      description: The internal IPv4 address. Changing it within its subnetwork replaces the instance.
      default_from_api: true
      server_default: 10.128.0.2
    - name: networkIp
      when: $(template)
      api_name: networkIP
      description: The internal IPv4 address.
      immutable: true
    - name: nicType
      description: The kind of virtual interface, one of `GVNIC`, `VIRTIO_NET`, `IDPF`, `MRDMA` and `IRDMA`.
      immutable: true
      validation: {function: 'string_in_slice(["GVNIC", "VIRTIO_NET", "IDPF", "MRDMA", "IRDMA"], false)'}
    - name: queueCount
      type: Integer
      description: The number of queues for receiving and for sending.
      immutable: true
    - name: vlan
      type: Integer
      description: The VLAN tag of a dynamic interface.
      immutable: true
      validation: {min: 2, max: 255}
    - name: parentNicName
      description: The interface that a dynamic one belongs to.
      output: true
    - name: stackType
      type: Enum
      enum_values: [IPV4_ONLY, IPV4_IPV6, IPV6_ONLY]
      description: The IP versions that it uses. Together with a change of network, it changes only in a second apply.
      default_from_api: true
      immutable: $(template)
      sample: IPV4_IPV6
    - name: igmpQuery
      description: Whether it gets IGMP queries, `IGMP_QUERY_V2` or `IGMP_QUERY_DISABLED`.
      default_from_api: true
      validation: {function: 'string_in_slice(["IGMP_QUERY_V2", "IGMP_QUERY_DISABLED"], false)'}
      sample: IGMP_QUERY_V2
    - name: ipv6AccessType
      description: Whether its IPv6 addresses are `INTERNAL` or `EXTERNAL`.
      output: true
    - name: ipv6Address
      description: The internal IPv6 address.
      default_from_api: true
      immutable: $(template)
      diff_suppress_func: same_ipv6_address
      sample: ['fd20::1', 'fd20::2']
    - name: internalIpv6PrefixLength
      type: Integer
      description: The prefix length of the internal IPv6 range.
      default_from_api: true
      immutable: $(template)
      sample: 96
    - name: accessConfig
      api_name: accessConfigs
      type: Array
      description: An external IPv4 address. An empty block gives an ephemeral one, and no block none.
      immutable: $(template)
      item_type:
        type: NestedObject
        properties:
          - name: natIp
            api_name: natIP
            description: A static external address.
            default_from_api: true
            immutable: $(template)
            server_default: 203.0.113.7
          - name: networkTier
            description: The network tier, such as `PREMIUM` or `STANDARD`.
            default_from_api: true
            immutable: $(template)
            server_default: PREMIUM
          - name: publicPtrDomainName
            description: The domain name in the address's public PTR record.
            output: $(template)
            custom_flatten: read_ptr_name
          - name: name
            description: The name by which a request removes it.
            exclude: true
            server_default: external-nat
    - name: aliasIpRange
      api_name: aliasIpRanges
      type: Array
      description: Further ranges of internal addresses.
      immutable: $(template)
      custom_flatten: read_in_known_order_by("ip_cidr_range")
      item_type:
        type: NestedObject
        properties:
          - name: ipCidrRange
            description: An address, a range, or a mask such as `/24` for which Compute Engine picks the range.
            required: true
            immutable: $(template)
            diff_suppress_func: same_alias_range
          - name: subnetworkRangeName
            description: The secondary range that it lies in. By default the primary one.
            immutable: $(template)
    - name: ipv6AccessConfig
      api_name: ipv6AccessConfigs
      type: Array
      description: An external IPv6 range.
      default_from_api: $(regional)
      immutable: $(template)
      item_type:
        type: NestedObject
        properties:
          - name: networkTier
            description: The network tier, which must be `PREMIUM`.
            required: true
            immutable: $(template)
            sample: PREMIUM
          - name: publicPtrDomainName
            unless: $(template)
            description: The domain name in the range's public PTR record.
            sample: vm.example.com.
          - name: externalIpv6
            unless: $(template)
            description: The first address of a static range.
            default_from_api: true
            immutable: true
            diff_suppress_func: same_ipv6_address
            sample: ['2001:db8::', '2001:db8:1::']
          - name: externalIpv6PrefixLength
            unless: $(template)
            description: The prefix length of the range.
            default_from_api: true
            immutable: true
            custom_expand: send_as_number
            custom_flatten: read_or("0")
            sample: ['96', '64']
          - name: name
            unless: $(template)
            description: The name of this configuration.
            default_from_api: true
            immutable: true
          - {name: publicPtrDomainName, when: $(template), output: true, description: The domain name in the range's public PTR record.}
          - {name: externalIpv6, when: $(template), output: true, description: The first address of the range.}
          - name: externalIpv6PrefixLength
            when: $(template)
            description: The prefix length of the range.
            output: true
            custom_flatten: read_or("0")
          - {name: name, when: $(template), output: true, description: The name of this configuration.}
