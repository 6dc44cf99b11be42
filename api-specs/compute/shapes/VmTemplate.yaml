# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  regional:
  place:
resource:
  base_url: projects/{{project}}/$(place)/instanceTemplates
  has_self_link: true
  schema_version: 1
  taint_resource_on_failed_create: true
  exclude_identity_generation: true
  timeouts: {only: [create, delete], insert_minutes: 4, delete_minutes: 4}
  async:
    operation: {waiter: wait_for_compute_operation}
  custom_diff: [keep_same_source_images, check_template_disks]
  properties:
    - name: name
      description: The name of the template. By default one is made up.
      default_from_api: true
      immutable: true
      conflicts: [name_prefix]
      validation: {function: 'validate_rfc1035_name(1, 63)'}
      sample: {}
    - name: namePrefix
      description: >-
        The start of a name that is made up, so that `create_before_destroy` works. Beyond 37 characters, the rest is
        shorter and more likely to repeat.
      client_side: true
      default_from_api: true
      immutable: true
      validation: {max_length: 54}
    - name: description
      description: What the template is for.
      immutable: true
    - name: metadataStartupScript
      description: A script that runs at each boot, in place of `startup-script` in `metadata`.
      client_side: true
      immutable: true
      sample: echo ready
    # The encoder moves these two into `properties`. Here they stay null until something sets them.
    - name: resourceManagerTags
      type: KeyValuePairs
      description: Tags to bind to each instance, each as `tagKeys/123` and `tagValues/456`.
      immutable: true
      ignore_read: true
    - name: resourcePolicies
      type: Array
      max_size: 1
      item_type: {type: String}
      description: The name or link of a resource policy, such as a schedule or a placement.
      immutable: true
      ignore_read: true
      diff_suppress_func: compare_resource_names
      custom_expand: send_policy_names
    - {name: creationTimestamp, output: true, description: When it was created.}
    - name: properties
      type: NestedObject
      flatten_object: true
      properties:
        - name: instanceDescription
          api_name: description
          description: The description of each instance.
          immutable: true
        - name: machineType
          description: The machine type, such as `e2-medium` or `custom-6-20480`.
          required: true
          immutable: true
        - name: minCpuPlatform
          description: The oldest processor that an instance may run on, such as `Intel Skylake`.
          immutable: true
        - name: canIpForward
          type: Boolean
          description: Whether an instance may send and receive packets for other addresses than its own.
          default_value: false
          immutable: true
        - shape: VmSettings
          arguments: {template: true, within: properties.0.}
        - name: networkInterface
          api_name: networkInterfaces
          type: Array
          description: The networks that an instance is in.
          immutable: true
          item_type: {shape: VmNetworkInterface, arguments: {template: true, regional: $(regional)}}
        - name: guestAccelerator
          shape: VmAccelerators
          custom_flatten: keep_if_absent
        - name: reservationAffinity
          shape: VmReservationAffinity
        - name: disk
          api_name: disks
          type: Array
          description: The disks of an instance, of which the first is the boot disk.
          required: true
          immutable: true
          item_type: {shape: VmTemplateDisk}
