# yaml-language-server: $schema=../../../docs/definitions.schema.json
# What zonal and regional managed instance groups share.
parameters:
  place:
  zonal:
  regional:
resource:
  base_url: projects/{{project}}/$(place)s/{{$(place)}}/instanceGroupManagers
  has_self_link: true
  update_verb: PATCH
  update_sends: changed
  exclude_identity_generation: true
  taint_resource_on_failed_create: true
  timeouts: {insert_minutes: 15, update_minutes: 15, delete_minutes: 15}
  async: {operation: {waiter: wait_for_compute_operation}}
  custom_diff: replace_without_workload_policy
  data_source:
    bare_schema: true
    required: []
    optional: [name, self_link, project, $(place)]
    before_read: locate_by_self_link("$(place)")
    after_read: unset_absent_instances_config
    unread: [wait_for_instances]
  mock:
    merges: true
    omits_empty: [resourcePolicies]
    version: fingerprint
    sets:
      # A client reads the one that its kind of group has.
      zone: $(place)s/{{$(place)}}
      region: $(place)s/{{$(place)}}
      fingerprint: print-{{write_count}}
    actions:
      - request: POST projects/{{project}}/$(place)s/{{$(place)}}/instanceGroupManagers/{{name}}/resize?size={{size}}
        sets: {targetSize: '{{size}}'}
  parameters:
    - {shape: DefaultedPlace, arguments: {place: $(place)}}
  virtual_fields:
    - name: waitForInstances
      type: Boolean
      description: Whether a create or an update lasts until the group has the status in `wait_for_instances_status`.
      default_value: false
      sample: true
    - name: waitForInstancesStatus
      description: >-
        `STABLE` waits until no instance is being changed. `UPDATED` also waits until each has its version and its configuration.
      default_value: STABLE
      validation: {function: 'string_in_slice(["STABLE", "UPDATED"], false)'}
      sample: [UPDATED, STABLE]
  properties:
    - {name: name, description: The group's name., required: true, immutable: true}
    - name: baseInstanceName
      description: What each instance's name starts with. A dash and four random characters follow.
      required: true
      immutable: true
    - {name: description, description: What the group is for., when: $(zonal), send_empty_value: true}
    - {name: description, description: What the group is for., when: $(regional), immutable: true}
    - name: version
      api_name: versions
      type: Array
      description: The templates that instances are made from. All but one need a `target_size`, and that one gets the rest.
      required: true
      item_type:
        type: NestedObject
        properties:
          - {name: name, description: The version's name.}
          - name: instanceTemplate
            description: The template's link. With its `self_link_unique`, another template of the same name is a change.
            required: true
            diff_suppress_func: same_group_template
            custom_expand: send_group_template
            custom_flatten: self_link_to_v1
            sample: ['projects/{{project}}/global/instanceTemplates/alpha', 'projects/{{project}}/global/instanceTemplates/bravo']
          - name: targetSize
            type: NestedObject
            description: How much of the group has this version.
            send_empty_value: true
            custom_expand: send_version_size
            custom_flatten: read_version_size
            properties:
              - {name: fixed, type: Integer, description: A number of instances.}
              - name: percent
                type: Integer
                description: A percentage of the group, which is rounded up. It comes before `fixed`.
                validation: {min: 0, max: 100}
                sample: []
    - name: namedPort
      api_name: namedPorts
      type: Array
      description: Names for the ports that the instances serve.
      is_set: true
      item_type: {shape: NamedPort}
      update_url: projects/{{project}}/$(place)s/{{$(place)}}/instanceGroups/{{name}}/setNamedPorts
      update_verb: POST
    - name: targetSize
      type: Integer
      description: How many instances run. Leave it out where an autoscaler decides. A new group then has none.
      default_from_api: true
      update_url: projects/{{project}}/$(place)s/{{$(place)}}/instanceGroupManagers/{{name}}/resize?size={{target_size}}
      update_verb: POST
    - {name: targetStoppedSize, type: Integer, description: How many instances are kept stopped., default_from_api: true, send_empty_value: true}
    - {name: targetSuspendedSize, type: Integer, description: How many instances are kept suspended., default_from_api: true, send_empty_value: true}
    - name: targetSizePolicy
      type: Array
      description: How the group reaches its size.
      default_from_api: true
      custom_expand: send_first_block
      custom_flatten: read_as_only_block
      item_type:
        type: NestedObject
        properties:
          - name: mode
            type: Enum
            description: Whether instances are created all at once, or each as soon as there is room.
            enum_values: [BULK, INDIVIDUAL]
            required: true
            immutable: true
    - name: targetPools
      type: Array
      description: The links of the target pools that new instances join.
      is_set: true
      set_hash_func: self_link_relative_path_hash
      custom_expand: send_members_sorted
      custom_flatten: self_link_to_v1
      item_type: {type: String}
      sample: [['projects/{{project}}/regions/{{region}}/targetPools/alpha'], ['projects/{{project}}/regions/{{region}}/targetPools/bravo']]
    - name: listManagedInstancesResults
      description: Whether the API lists the instances at once (`PAGELESS`) or in pages (`PAGINATED`).
      default_value: PAGELESS
      validation: {function: 'string_in_slice(["PAGELESS", "PAGINATED"], false)'}
    - name: autoHealingPolicies
      type: Array
      description: When an unhealthy instance is recreated.
      max_size: 1
      send_empty_value: true
      item_type:
        type: NestedObject
        properties:
          - name: healthCheck
            description: The link of the health check.
            required: true
            diff_suppress_func: compare_self_link_relative_paths
          - name: initialDelaySec
            type: Integer
            description: For how many seconds a new instance may be unhealthy.
            required: true
            validation: {min: 0, max: 3600}
    - name: standbyPolicy
      type: NestedObject
      description: How stopped and suspended instances are used.
      default_from_api: true
      allow_empty_object: true
      properties:
        - name: initialDelaySec
          type: Integer
          description: For how many seconds a new instance runs before it is stopped or suspended.
          default_from_api: true
          send_empty_value: true
          validation: {min: 0, max: 3600}
        - name: mode
          description: With `SCALE_OUT_POOL`, the group grows by starting them. With `MANUAL` it leaves them alone.
          default_from_api: true
          validation: {function: 'string_in_slice(["MANUAL", "SCALE_OUT_POOL"], true)'}
    - name: updatePolicy
      type: NestedObject
      description: How a change reaches the instances that exist.
      default_from_api: true
      allow_empty_object: true
      properties:
        - name: type
          type: Enum
          description: Whether the group updates instances by itself, or only when it recreates them for another reason.
          enum_values: [OPPORTUNISTIC, PROACTIVE]
          required: true
        - name: minimalAction
          type: Enum
          description: The least that an update does to an instance.
          enum_values: [NONE, REFRESH, RESTART, REPLACE]
          required: true
        - name: mostDisruptiveAllowedAction
          description: 'The most that an update may do to an instance: `NONE`, `REFRESH`, `RESTART` or `REPLACE`.'
          validation: {function: 'string_in_slice(["NONE", "REFRESH", "RESTART", "REPLACE"], false)'}
        - {shape: RolloutLimit, arguments: {name: maxSurge, meaning: added}}
        - {shape: RolloutLimit, arguments: {name: maxUnavailable, meaning: unavailable}}
        - name: replacementMethod
          type: Enum
          description: Whether a replaced instance keeps its name (`RECREATE`). By default it does not.
          enum_values: [RECREATE, SUBSTITUTE]
          diff_suppress_func: empty_or_default_string_suppress("SUBSTITUTE")
        - name: instanceRedistributionType
          when: $(regional)
          type: Enum
          description: Whether the group moves instances to keep its zones even, as it does by default.
          enum_values: [PROACTIVE, NONE]
          diff_suppress_func: empty_or_default_string_suppress("PROACTIVE")
    - name: instanceLifecyclePolicy
      type: NestedObject
      description: What becomes of an instance that fails.
      default_from_api: true
      allow_empty_object: true
      properties:
        - name: defaultActionOnFailure
          description: '`REPAIR` recreates it, and `DO_NOTHING` leaves it.'
          default_value: REPAIR
          validation: {function: 'string_in_slice(["REPAIR", "DO_NOTHING"], true)'}
        - name: forceUpdateOnRepair
          description: Whether a repair also applies the latest configuration, as `YES` or `NO`.
          default_value: 'NO'
          validation: {function: 'string_in_slice(["YES", "NO"], $(zonal))'}
    - name: allInstancesConfig
      type: NestedObject
      description: What each instance has on top of its template.
      send_empty_value: true
      allow_empty_object: true
      custom_flatten: read_instances_config
      properties:
        - name: properties
          type: NestedObject
          flatten_object: true
          properties:
            - {name: metadata, type: KeyValuePairs, description: Metadata for each instance.}
            - {name: labels, type: KeyValuePairs, description: Labels for each instance.}
    - name: statefulPolicy
      type: NestedObject
      flatten_object: true
      send_empty_value: true
      properties:
        - name: preservedState
          type: NestedObject
          flatten_object: true
          properties:
            - name: statefulDisk
              api_name: disks
              type: Map
              description: The disks that each instance keeps when it is recreated.
              key_name: device_name
              key_description: The disk's device name in the template.
              value_type:
                type: NestedObject
                properties:
                  - {shape: StatefulDeleteRule, arguments: {object: disk}}
            - {name: statefulInternalIp, api_name: internalIPs, shape: StatefulAddresses, arguments: {kind: internal}}
            - {name: statefulExternalIp, api_name: externalIPs, shape: StatefulAddresses, arguments: {kind: external}}
    - name: resourcePolicies
      type: NestedObject
      description: The resource policies of the group.
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: workloadPolicy
          description: The link of a workload policy. To take it away replaces the group.
          diff_suppress_func: compare_self_link_relative_paths
          sample: ['projects/{{project}}/regions/{{region}}/resourcePolicies/alpha', 'projects/{{project}}/regions/{{region}}/resourcePolicies/bravo']
    - {name: instanceGroupManagerId, api_name: id, type: Integer, format: int64, description: The number that the API gave it., output: true}
    - {name: creationTimestamp, type: Time, description: When it was created., output: true}
    - {name: fingerprint, description: Changes with each change to the group., output: true}
    - name: instanceGroup
      description: The link of the instance group that it manages, which backends refer to.
      output: true
      custom_flatten: self_link_to_v1
    - name: status
      type: NestedObject
      description: How far the group is from what it should be.
      output: true
      properties:
        - {name: isStable, type: Boolean, description: Whether no instance is being changed or is about to be., output: true}
        - name: versionTarget
          type: NestedObject
          description: The state of the versions.
          output: true
          properties:
            - {name: isReached, type: Boolean, description: Whether each instance has its version., output: true}
        - name: allInstancesConfig
          type: NestedObject
          description: The state of `all_instances_config`.
          output: true
          allow_empty_object: true
          properties:
            - {name: effective, type: Boolean, description: Whether each instance has it., output: true}
            - {name: currentRevision, description: When it last changed., output: true}
        - name: stateful
          type: NestedObject
          description: The state of what instances keep.
          output: true
          properties:
            - {name: hasStatefulConfig, type: Boolean, description: Whether any instance keeps something., output: true}
            - name: perInstanceConfigs
              type: NestedObject
              description: The state of the configurations of single instances.
              output: true
              properties:
                - {name: allEffective, type: Boolean, description: Whether each has been applied., output: true}
