# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: How clients reach the instance.
  default_from_api: true
  allow_empty_object: true
  properties:
    - name: ipv4Enabled
      type: Boolean
      description: Whether the instance has a public IPv4 address.
      default_value: true
      send_empty_value: true
      at_least_one_of: &addressing
        - settings.0.ip_configuration.0.ipv4_enabled
        - settings.0.ip_configuration.0.authorized_networks
        - settings.0.ip_configuration.0.private_network
        - settings.0.ip_configuration.0.allocated_ip_range
        - settings.0.ip_configuration.0.enable_private_path_for_google_cloud_services
        - settings.0.ip_configuration.0.psc_config
        - settings.0.ip_configuration.0.ssl_mode
        - settings.0.ip_configuration.0.server_ca_mode
        - settings.0.ip_configuration.0.server_ca_pool
        - settings.0.ip_configuration.0.server_certificate_rotation_mode
        - settings.0.ip_configuration.0.custom_subject_alternative_names
    - name: authorizedNetworks
      type: Array
      description: The ranges that may connect to the public address.
      is_set: true
      at_least_one_of: *addressing
      item_type:
        type: NestedObject
        properties:
          - {name: value, required: true, description: An address or a range in CIDR notation.}
          - {name: name, description: A label for the entry.}
          - {name: expirationTime, description: 'When the entry lapses, in RFC 3339 format.'}
    - name: privateNetwork
      description: >-
        The VPC network in which the instance has a private address, as `projects/<project>/global/networks/<name>` or
        a link. It needs a `google_service_networking_connection`. Removing it replaces the instance.
      diff_suppress_func: compare_self_link_relative_paths
      validation:
        regex: '^$|^(https?://.+/)?projects/(([-a-z0-9]{1,63}\.)*[a-z]([-a-z0-9]{0,61}[a-z0-9])?:)?[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/global/networks/[a-z]([-a-z0-9]*[a-z0-9])?$'
      at_least_one_of: *addressing
      sample: ['projects/{{project}}/global/networks/first', 'projects/{{project}}/global/networks/second']
    - name: allocatedIpRange
      description: The name of the reserved range from which the private address is taken.
      at_least_one_of: *addressing
    - name: enablePrivatePathForGoogleCloudServices
      type: Boolean
      description: Whether services such as BigQuery may connect over the private address. Not for SQL Server.
      send_empty_value: true
      at_least_one_of: *addressing
    - name: pscConfig
      type: Array
      description: Private Service Connect. Give at most one block.
      is_set: true
      send_empty_value: true
      custom_expand: send_only_member
      custom_flatten: read_only_member
      item_type:
        type: NestedObject
        properties:
          - {name: pscEnabled, type: Boolean, description: Whether Private Service Connect is on.}
          - name: allowedConsumerProjects
            type: Array
            description: The ids or numbers of the projects whose networks may connect.
            is_set: true
            item_type: {type: String}
          - name: networkAttachmentUri
            description: The network attachment through which the instance makes outbound connections.
          - name: pscAutoConnections
            type: Array
            description: The networks in which an endpoint is made automatically.
            item_type:
              type: NestedObject
              properties:
                - {name: consumerNetwork, required: true, description: 'The path of the network, with its host project.'}
                - {name: consumerServiceProjectId, api_name: consumerProject, description: The project that holds the endpoint.}
                - {name: consumerNetworkStatus, output: true, ignore_write: true, description: The state of the network's connection policy.}
                - {name: ipAddress, output: true, ignore_write: true, description: The address of the endpoint.}
                - {name: status, output: true, ignore_write: true, description: The state of the connection.}
    - name: sslMode
      description: '`ALLOW_UNENCRYPTED_AND_ENCRYPTED`, `ENCRYPTED_ONLY` or `TRUSTED_CLIENT_CERTIFICATE_REQUIRED`.'
      default_from_api: true
      validation:
        function: string_in_slice(["ALLOW_UNENCRYPTED_AND_ENCRYPTED", "ENCRYPTED_ONLY", "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"], false)
      at_least_one_of: *addressing
    - name: serverCaMode
      description: >-
        Who signs the server's certificate: `GOOGLE_MANAGED_INTERNAL_CA`, `GOOGLE_MANAGED_CAS_CA` or
        `CUSTOMER_MANAGED_CAS_CA`.
      default_from_api: true
      validation:
        function: string_in_slice(["GOOGLE_MANAGED_INTERNAL_CA", "GOOGLE_MANAGED_CAS_CA", "CUSTOMER_MANAGED_CAS_CA", "CA_MODE_UNSPECIFIED"], false)
      at_least_one_of: *addressing
    - name: serverCaPool
      description: With `CUSTOMER_MANAGED_CAS_CA`, the pool of certificate authorities.
      at_least_one_of: *addressing
    - name: serverCertificateRotationMode
      description: '`NO_AUTOMATIC_ROTATION` or `AUTOMATIC_ROTATION_DURING_MAINTENANCE`.'
      diff_suppress_func: empty_or_default_string_suppress("SERVER_CERTIFICATE_ROTATION_MODE_UNSPECIFIED")
      validation:
        function: string_in_slice(["NO_AUTOMATIC_ROTATION", "AUTOMATIC_ROTATION_DURING_MAINTENANCE"], false)
      at_least_one_of: *addressing
    - name: customSubjectAlternativeNames
      type: Array
      description: With `CUSTOMER_MANAGED_CAS_CA`, further names in the server's certificate.
      is_set: true
      item_type: {type: String}
      at_least_one_of: *addressing
