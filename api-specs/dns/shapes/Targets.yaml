# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: Addresses that are given out only while they are healthy.
  custom_expand: send_targets
  properties:
    - name: internalLoadBalancers
      type: Array
      description: Load balancers in your networks. With any, `external_endpoints` does not count.
      sample: {}
      item_type:
        type: NestedObject
        properties:
          - {name: project, required: true, description: The load balancer's project.}
          - {name: region, description: 'Its region, unless it is global.'}
          - name: networkUrl
            description: The link of its network.
            required: true
            diff_suppress_func: compare_self_link_or_resource_name
            custom_expand: send_network_url
            sample: https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/default
          - {name: ipAddress, required: true, description: Its address.}
          - {name: port, required: true, description: Its port.}
          - {name: ipProtocol, type: Enum, required: true, enum_values: [tcp, udp], description: Its protocol.}
          - name: loadBalancerType
            description: '`regionalL4ilb`, `regionalL7ilb` or `globalL7ilb`.'
            validation: {function: 'string_in_slice(["regionalL4ilb", "regionalL7ilb", "globalL7ilb"], false)'}
            diff_suppress_func: empty_or_default_string_suppress("none")
    - {name: externalEndpoints, type: Array, item_type: {type: String}, sample: [], description: 'Addresses on the internet, which the policy''s `health_check` probes.'}
