# yaml-language-server: $schema=../../../docs/definitions.schema.json
# What an instance and a template's `properties` have in common.
parameters:
  template:
  within: ''
fields:
  - name: labels
    type: KeyValueLabels
    description: Labels of the instance.
    immutable: $(template)
  - name: instanceMetadata
    api_name: metadata
    type: NestedObject
    flatten_object: true
    send_empty_value: true
    allow_empty_object: true
    properties:
      - name: metadata
        api_name: items
        type: KeyValuePairs
        description: Entries that the instance can read from its metadata server.
        immutable: $(template)
        custom_expand: send_metadata_items
        custom_flatten: read_metadata_items
      - name: metadataFingerprint
        api_name: fingerprint
        type: Fingerprint
        description: The version of the metadata.
  - name: networkTags
    api_name: tags
    type: NestedObject
    flatten_object: true
    send_empty_value: true
    allow_empty_object: true
    properties:
      - name: tags
        api_name: items
        type: Array
        is_set: true
        item_type: {type: String}
        description: Tags by which firewall rules and routes pick the instance.
        immutable: $(template)
      - name: tagsFingerprint
        api_name: fingerprint
        type: Fingerprint
        description: The version of the tags.
  - name: scheduling
    shape: VmScheduling
    arguments: {template: $(template), within: $(within)}
  - name: serviceAccount
    api_name: serviceAccounts
    when: $(template)
    shape: VmServiceAccount
    arguments: {template: true}
    custom_flatten: keep_if_absent
  - name: serviceAccount
    api_name: serviceAccounts
    unless: $(template)
    shape: VmServiceAccount
    arguments: {template: false}
    diff_suppress_func: same_lack_of_account
  - name: shieldedInstanceConfig
    type: NestedObject
    description: The features of a Shielded VM, which its image must support.
    default_from_api: true
    immutable: $(template)
    allow_empty_object: true
    diff_suppress_func: stays_absent
    properties:
      - name: enableSecureBoot
        type: Boolean
        description: Whether only signed software may boot.
        default_value: false
        immutable: $(template)
        send_empty_value: true
        at_least_one_of:
          - $(within)shielded_instance_config.0.enable_integrity_monitoring
          - $(within)shielded_instance_config.0.enable_secure_boot
          - $(within)shielded_instance_config.0.enable_vtpm
      - name: enableVtpm
        type: Boolean
        description: Whether it has a virtual trusted platform module.
        default_value: true
        immutable: $(template)
        send_empty_value: true
      - name: enableIntegrityMonitoring
        type: Boolean
        description: Whether each boot is measured against a baseline.
        default_value: true
        immutable: $(template)
        send_empty_value: true
  - name: confidentialInstanceConfig
    type: NestedObject
    description: The encryption of its memory.
    default_from_api: true
    immutable: true
    send_empty_value: true
    allow_empty_object: true
    properties:
      - name: enableConfidentialCompute
        type: Boolean
        description: Whether it is a Confidential VM, with AMD SEV.
        immutable: $(template)
        sample: true
        at_least_one_of:
          - $(within)confidential_instance_config.0.confidential_instance_type
          - $(within)confidential_instance_config.0.enable_confidential_compute
      - name: confidentialInstanceType
        description: The technology, such as `SEV`, `SEV_SNP` or `TDX`.
        immutable: $(template)
        sample: SEV
  - name: advancedMachineFeatures
    type: NestedObject
    description: Settings of its processors and firmware.
    immutable: $(template)
    send_empty_value: true
    allow_empty_object: true
    properties:
      - name: enableNestedVirtualization
        when: $(template)
        type: Boolean
        description: Whether it can run virtual machines itself.
        default_value: false
        immutable: true
      - name: enableNestedVirtualization
        unless: $(template)
        type: Boolean
        description: Whether it can run virtual machines itself.
        at_least_one_of:
          - advanced_machine_features.0.enable_nested_virtualization
          - advanced_machine_features.0.enable_uefi_networking
          - advanced_machine_features.0.performance_monitoring_unit
          - advanced_machine_features.0.threads_per_core
          - advanced_machine_features.0.turbo_mode
          - advanced_machine_features.0.visible_core_count
      - name: threadsPerCore
        type: Integer
        description: The threads of each physical core. 1 turns multithreading off.
        immutable: $(template)
      - name: visibleCoreCount
        type: Integer
        description: How many physical cores it sees.
        immutable: $(template)
      - name: turboMode
        description: '`ALL_CORE_MAX` keeps all cores at their turbo frequency.'
        validation: {function: 'string_in_slice(["ALL_CORE_MAX"], false)'}
      - name: performanceMonitoringUnit
        description: The processor's counters that it can read, one of `STANDARD`, `ENHANCED` and `ARCHITECTURAL`.
        immutable: $(template)
        validation: {function: 'string_in_slice(["STANDARD", "ENHANCED", "ARCHITECTURAL"], false)'}
      - name: enableUefiNetworking
        type: Boolean
        description: Whether its firmware can use the network.
        immutable: true
  - name: networkPerformanceConfig
    type: NestedObject
    description: Its network bandwidth.
    immutable: true
    properties:
      - name: totalEgressBandwidthTier
        type: Enum
        enum_values: [TIER_1, DEFAULT]
        description: The tier of its outgoing bandwidth.
        required: true
        immutable: true
  - name: keyRevocationActionType
    type: Enum
    enum_values: [STOP, NONE]
    description: What happens to it when its encryption key is revoked.
    immutable: true
