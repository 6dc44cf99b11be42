# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  template:
  within: ''
field:
  type: NestedObject
  description: When the instance runs, where, and what becomes of it during maintenance.
  default_from_api: true
  immutable: $(template)
  allow_empty_object: true
  properties:
    - name: automaticRestart
      type: Boolean
      description: Whether Compute Engine restarts the instance after stopping it by itself.
      default_value: true
      immutable: $(template)
      send_empty_value: true
      at_least_one_of:
        - $(within)scheduling.0.automatic_restart
        - $(within)scheduling.0.availability_domain
        - $(within)scheduling.0.instance_termination_action
        - $(within)scheduling.0.local_ssd_recovery_timeout
        - $(within)scheduling.0.max_run_duration
        - $(within)scheduling.0.min_node_cpus
        - $(within)scheduling.0.node_affinities
        - $(within)scheduling.0.on_host_maintenance
        - $(within)scheduling.0.on_instance_stop_action
        - $(within)scheduling.0.preemptible
        - $(within)scheduling.0.provisioning_model
        - $(within)scheduling.0.termination_time
    - name: onHostMaintenance
      description: What maintenance of the host does to the instance, `MIGRATE` or `TERMINATE`.
      default_from_api: true
      immutable: $(template)
      send_empty_value: true
    - name: preemptible
      type: Boolean
      description: Whether the instance may be stopped at any time, and runs for a day at most.
      default_value: false
      immutable: true
      send_empty_value: true
    - name: provisioningModel
      description: How its capacity is obtained, such as `STANDARD` or `SPOT`.
      default_from_api: true
      immutable: true
      send_empty_value: true
    - name: instanceTerminationAction
      description: What follows a preemption or the end of its time, `STOP` or `DELETE`.
      immutable: $(template)
      send_empty_value: true
    - name: terminationTime
      description: When the instance is terminated, in RFC 3339 form.
      immutable: true
    - name: maxRunDuration
      shape: VmDuration
      description: How long the instance runs before it is terminated.
    - name: onInstanceStopAction
      type: NestedObject
      description: What a termination by `STOP` does beside stopping.
      immutable: true
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: discardLocalSsd
          type: Boolean
          description: Whether the contents of local SSDs are thrown away.
          default_value: false
          immutable: true
    - name: localSsdRecoveryTimeout
      unless: $(template)
      shape: VmDuration
      description: How long to try to recover local SSDs after a failure of the host.
    - name: localSsdRecoveryTimeout
      when: $(template)
      type: Array
      description: How long to try to recover local SSDs after a failure of the host. Only the first block counts.
      immutable: true
      send_empty_value: true
      custom_expand: send_first_block
      custom_flatten: read_as_only_block
      item_type:
        type: NestedObject
        properties:
          - name: seconds
            type: Integer
            description: The whole seconds.
            required: true
            immutable: true
            custom_expand: send_int64
          - name: nanos
            type: Integer
            description: The nanoseconds beyond those.
            immutable: true
    - name: availabilityDomain
      type: Integer
      description: The domain of a spread placement policy that the instance is in.
      immutable: $(template)
    - name: minNodeCpus
      type: Integer
      description: The fewest virtual CPUs that it takes up on a sole-tenant node.
      immutable: $(template)
      sample: 2
    - name: nodeAffinities
      type: Array
      is_set: true
      description: Rules for the sole-tenant nodes that it may run on.
      immutable: $(template)
      send_empty_value: true
      item_type:
        type: NestedObject
        properties:
          - name: key
            description: The key of a node's affinity label.
            required: true
            sample: workload
          - name: operator
            type: Enum
            enum_values: [IN, NOT_IN]
            description: Whether the label must have one of the values, or none.
            required: true
            sample: IN
          - name: values
            type: Array
            is_set: true
            item_type: {type: String}
            description: The values of that label.
            required: true
            sample: [batch, web]
