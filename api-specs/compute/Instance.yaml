# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Instance
description: >-
  A virtual machine. Changing its machine type, CPU platform, service account, display, shielding, advanced features,
  node affinities or network stops it and starts it again, which `allow_stopping_for_update` must permit.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instances
base_url: projects/{{project}}/zones/{{zone}}/instances
schema_version: 6
exclude_identity_generation: true
async:
  operation: {waiter: wait_for_compute_operation}
custom_diff:
  - plan_no_accelerators
  - replace_for_startup_script
  - check_subnetwork_projects
  - replace_for_network_ip
custom_code:
  encoder: [encode_instance, warn_of_container_agent]
  decoder: decode_instance
  post_create: reach_desired_status
  custom_update: update_instance
  pre_delete: refuse_while("deletion_protection")
data_source:
  bare_schema: true
  required: []
  optional: [name, self_link, project, zone]
  before_read: locate_instance
  unread:
    - advanced_machine_features
    - confidential_instance_config
    - deletion_policy
    - description
    - effective_labels
    - instance_encryption_key
    - network_performance_config
    - reservation_affinity
    - resource_policies
examples:
  - {name: instance_basic, primary_resource_id: web}
mock:
  sets:
    id: '1'
    status: RUNNING
    selfLink: https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/{{name}}
    zone: https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}
  pending: {status: STAGING}
  replies:
    - request: GET projects/{{project}}/zones/us-central1-a
      body: {name: us-central1-a}
    - request: GET projects/{{project}}/regions/{{region}}/subnetworks/{{name}}
      body: {network: 'https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/network-a'}
    - request: GET projects/{{project}}/global/images/family/{{name}}
      body: {name: '{{name}}-v1'}
  actions:
    - request: PUT projects/{{project}}/zones/{{zone}}/instances/{{name}}
      sets:
        description: '{{body.description}}'
        canIpForward: '{{body.canIpForward}}'
        advancedMachineFeatures: '{{body.advancedMachineFeatures}}'
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/stop
      sets: {status: TERMINATED}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/suspend
      sets: {status: SUSPENDED}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/start
      sets: {status: RUNNING}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/startWithEncryptionKey
      sets: {status: RUNNING}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/resume
      sets: {status: RUNNING}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setMetadata
      sets: {metadata.items: '{{body.items}}', metadata.fingerprint: 'v{{write_count}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setTags
      sets: {tags.items: '{{body.items}}', tags.fingerprint: 'v{{write_count}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setLabels
      sets: {labels: '{{body.labels}}', labelFingerprint: 'v{{write_count}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/addResourcePolicies
      adds: {resourcePolicies: '{{body.resourcePolicies}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/removeResourcePolicies
      drops: {resourcePolicies: '{{body.resourcePolicies}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setScheduling
      sets: {scheduling: '{{body}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setDeletionProtection?deletionProtection={{on}}
      sets: {deletionProtection: '{{on}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setMachineType
      sets: {machineType: '{{body.machineType}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setMinCpuPlatform
      sets: {minCpuPlatform: '{{body.minCpuPlatform}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setServiceAccount
      sets: {serviceAccounts: ['{{body}}']}
      drops: {serviceAccounts: {email: null, scopes: null}}
    - request: PATCH projects/{{project}}/zones/{{zone}}/instances/{{name}}/updateDisplayDevice
      sets: {displayDevice: '{{body}}'}
    - request: PATCH projects/{{project}}/zones/{{zone}}/instances/{{name}}/updateShieldedInstanceConfig
      sets: {shieldedInstanceConfig: '{{body}}'}
    - request: PATCH projects/{{project}}/zones/{{zone}}/instances/{{name}}/updateNetworkInterface
      merges: {networkInterfaces.0: '{{body}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/deleteAccessConfig
      sets: {networkInterfaces.0.accessConfigs: []}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/addAccessConfig
      sets: {networkInterfaces.0.accessConfigs: ['{{body}}'], networkInterfaces.0.accessConfigs.0.name: external-nat}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/attachDisk
      adds: {disks: '{{body}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/detachDisk?deviceName={{device}}
      drops: {disks: {deviceName: '{{device}}'}}
    - request: POST projects/{{project}}/zones/{{zone}}/instances/{{name}}/setDiskAutoDelete?autoDelete={{on}}
      sets: {disks.0.autoDelete: '{{on}}'}
    - request: GET projects/{{owner}}/zones/{{place}}/disks/boot
      reply:
        name: boot
        zone: '{{place}}'
        labelFingerprint: v{{write_count}}
        type: '{{object.disks.0.initializeParams.diskType}}'
        sizeGb: '{{object.disks.0.initializeParams.diskSizeGb}}'
        sourceImage: '{{object.disks.0.initializeParams.sourceImage}}'
        architecture: '{{object.disks.0.initializeParams.architecture}}'
        labels: '{{object.disks.0.initializeParams.labels}}'
        resourcePolicies: '{{object.disks.0.initializeParams.resourcePolicies}}'
        provisionedIops: '{{object.disks.0.initializeParams.provisionedIops}}'
        provisionedThroughput: '{{object.disks.0.initializeParams.provisionedThroughput}}'
        enableConfidentialCompute: '{{object.disks.0.initializeParams.enableConfidentialCompute}}'
        storagePool: '{{object.disks.0.initializeParams.storagePool}}'
        replicaZones: '{{object.disks.0.initializeParams.replicaZones}}'
    - request: POST projects/{{owner}}/zones/{{place}}/disks/boot/resize
      sets: {disks.0.initializeParams.diskSizeGb: '{{body.sizeGb}}'}
    - request: POST projects/{{owner}}/zones/{{place}}/disks/boot/setLabels
      sets: {disks.0.initializeParams.labels: '{{body.labels}}'}
parameters:
  - name: zone
    description: The zone that the instance runs in. By default the provider's.
    url_param_only: true
    default_from_api: true
    immutable: true
    ignore_read: true
    sample: '{{zone}}'
properties:
  - name: name
    description: The name of the instance, unique in its zone.
    required: true
    immutable: true
    validation: {function: 'validate_rfc1035_name(1, 63)'}
  - name: description
    description: What the instance is for.
  - name: hostname
    description: A fully qualified host name, in place of the one that Compute Engine gives.
    immutable: true
  - name: machineType
    description: Its machine type, such as `e2-medium` or `custom-6-20480`.
    required: true
    diff_suppress_func: compare_resource_names
    custom_expand: expand_reference("machineTypes", "zonal")
    custom_flatten: name_from_self_link
  - name: minCpuPlatform
    description: The oldest processor that it may run on, such as `Intel Skylake`, or `Automatic`.
    default_from_api: true
    diff_suppress_func: same_automatic_platform
  - name: canIpForward
    type: Boolean
    description: Whether it may send and receive packets for other addresses than its own.
    default_value: false
    send_empty_value: true
  - name: deletionProtection
    type: Boolean
    description: Whether Compute Engine and Terraform refuse to delete it. Set it to false and apply before a destroy.
    default_value: false
    send_empty_value: true
    sample: false
  - name: enableDisplay
    api_name: displayDevice
    type: Boolean
    description: Whether it has a virtual display.
    custom_expand: send_display
    custom_flatten: read_display
  - name: metadataStartupScript
    description: >-
      A script that runs at each boot. Unlike a change to `startup-script` in `metadata`, a change to it replaces the
      instance. The same script can move between the two in place.
    client_side: true
    sample: echo ready
  - name: allowStoppingForUpdate
    type: Boolean
    description: Whether Terraform may stop the instance for a change that needs it.
    client_side: true
    sample: true
  - name: desiredStatus
    description: The status to keep it in, one of `RUNNING`, `TERMINATED` and `SUSPENDED`.
    client_side: true
    validation: {function: 'string_in_slice(["RUNNING", "TERMINATED", "SUSPENDED"], false)'}
    sample: [RUNNING, TERMINATED]
  - shape: VmSettings
    arguments: {template: false}
  - name: networkInterface
    api_name: networkInterfaces
    type: Array
    description: The networks that it is in.
    required: true
    immutable: true
    item_type: {shape: VmNetworkInterface, arguments: {template: false}}
  - name: guestAccelerator
    shape: VmAccelerators
    default_from_api: true
  - name: reservationAffinity
    shape: VmReservationAffinity
    default_from_api: true
  - name: resourcePolicies
    type: Array
    max_size: 1
    item_type: {type: String}
    description: The link of a resource policy, such as a schedule or a placement.
    diff_suppress_func: compare_self_link_relative_paths
  - name: params
    type: NestedObject
    description: What the API takes and does not return.
    immutable: true
    ignore_read: true
    properties:
      - name: resourceManagerTags
        type: KeyValuePairs
        description: Tags to bind to the instance, each as `tagKeys/123` and `tagValues/456`.
  - name: instanceEncryptionKey
    type: NestedObject
    description: The key that protects its memory while it is suspended, and other data that is on no disk.
    immutable: true
    send_empty_value: true
    allow_empty_object: true
    properties:
      - name: kmsKeySelfLink
        api_name: kmsKeyName
        description: A key in Cloud KMS.
        default_from_api: true
        immutable: true
        diff_suppress_func: same_key_in_any_version
      - name: kmsKeyServiceAccount
        description: The service account that uses it. By default Compute Engine's service agent.
        immutable: true
      - name: sha256
        description: The SHA-256 hash of the key, in base64.
        output: true
  # The API has one list for the next three.
  - name: disks
    type: Array
    description: All disks of the instance.
    exclude: true
    item_type:
      type: NestedObject
      properties:
        - {name: source, server_default: 'https://www.googleapis.com/compute/v1/projects/mock-project/zones/us-central1-a/disks/boot'}
        - {name: deviceName, server_default: persistent-disk}
        - {name: autoDelete, type: Boolean}
        - {name: initializeParams, type: NestedObject, properties: [{name: diskSizeGb, type: Integer, format: int64}]}
  - name: bootDisk
    type: NestedObject
    description: The disk that it starts from, which is made with it or exists already.
    required: true
    immutable: true
    custom_flatten: keep_if_absent # A stopped instance can be without it for a repair.
    properties:
      - name: autoDelete
        type: Boolean
        description: Whether the disk is deleted with the instance.
        default_value: true
        at_least_one_of:
          - boot_disk.0.auto_delete
          - boot_disk.0.device_name
          - boot_disk.0.disk_encryption_key_raw
          - boot_disk.0.disk_encryption_key_rsa
          - boot_disk.0.disk_encryption_service_account
          - boot_disk.0.force_attach
          - boot_disk.0.guest_os_features
          - boot_disk.0.initialize_params
          - boot_disk.0.kms_key_self_link
          - boot_disk.0.mode
          - boot_disk.0.source
      - name: source
        description: The name or link of a disk that exists.
        default_from_api: true
        immutable: true
        diff_suppress_func: compare_self_link_or_resource_name
        custom_expand: send_disk_path
        custom_flatten: self_link_to_v1
        sample: boot
      - name: deviceName
        description: Its name under `/dev/disk/by-id/google-`.
        default_from_api: true
        immutable: true
      - name: mode
        description: How it is attached, `READ_WRITE` or `READ_ONLY`.
        default_value: READ_WRITE
        immutable: true
        validation: {function: 'string_in_slice(["READ_WRITE", "READ_ONLY"], false)'}
      - name: interface
        description: The interface of this disk and of each `attached_disk`, `SCSI` or `NVME`.
        validation: {function: 'string_in_slice(["SCSI", "NVME"], false)'}
        custom_flatten: read_if_in_state
        sample: NVME
      - name: forceAttach
        type: Boolean
        description: Whether a regional disk is taken even from another instance.
        default_value: false
        immutable: true
        diff_suppress_func: same_unset_flag
        custom_flatten: keep_state
      - name: guestOsFeatures
        type: Array
        item_type: {type: String}
        description: Features of the operating system, such as `UEFI_COMPATIBLE`.
        default_from_api: true
        immutable: true
        custom_expand: send_os_features
        custom_flatten: read_os_features
      - shape: VmDiskKey
        arguments: {boot: true}
      - name: initializeParams
        type: NestedObject
        description: The disk to make.
        default_from_api: true
        immutable: true
        send_empty_value: true
        allow_empty_object: true
        custom_flatten: keep_if_absent
        properties:
          - name: image
            api_name: sourceImage
            description: >-
              The image to make it from: a link, a path, `family/NAME`, `PROJECT/NAME`, or the name of an image or a
              family.
            default_from_api: true
            immutable: true
            diff_suppress_func: same_image
            custom_expand: send_image
            sample: [projects/images/global/images/alpha, projects/images/global/images/bravo]
            at_least_one_of:
              - boot_disk.0.initialize_params.0.architecture
              - boot_disk.0.initialize_params.0.enable_confidential_compute
              - boot_disk.0.initialize_params.0.image
              - boot_disk.0.initialize_params.0.labels
              - boot_disk.0.initialize_params.0.provisioned_iops
              - boot_disk.0.initialize_params.0.provisioned_throughput
              - boot_disk.0.initialize_params.0.replica_zones
              - boot_disk.0.initialize_params.0.resource_manager_tags
              - boot_disk.0.initialize_params.0.resource_policies
              - boot_disk.0.initialize_params.0.size
              - boot_disk.0.initialize_params.0.snapshot
              - boot_disk.0.initialize_params.0.source_image_encryption_key
              - boot_disk.0.initialize_params.0.source_snapshot_encryption_key
              - boot_disk.0.initialize_params.0.storage_pool
              - boot_disk.0.initialize_params.0.type
          - name: sourceImageEncryptionKey
            shape: VmSourceKey
            arguments: {template: false}
            description: The key of that image.
          - name: snapshot
            api_name: sourceSnapshot
            description: The name or link of a snapshot to make it from.
            default_from_api: true
            immutable: true
            diff_suppress_func: compare_self_link_or_resource_name
            custom_expand: expand_reference("snapshots", "global")
            custom_flatten: keep_state
          - name: sourceSnapshotEncryptionKey
            shape: VmSourceKey
            arguments: {template: false}
            description: The key of that snapshot.
          - name: size
            api_name: diskSizeGb
            type: Integer
            description: Its size in GB, which can grow in place. By default that of the image.
            default_from_api: true
            validation: {min: 1}
            custom_expand: send_int64
          - name: type
            api_name: diskType
            description: Its type, such as `pd-balanced`.
            default_from_api: true
            immutable: true
            custom_expand: expand_reference("diskTypes", "zonal")
            custom_flatten: name_from_self_link
          - name: architecture
            description: The processors that it is for, `X86_64` or `ARM64`.
            default_from_api: true
            immutable: true
            validation: {function: 'string_in_slice(["X86_64", "ARM64"], false)'}
          - name: labels
            type: KeyValuePairs
            description: Labels of the disk.
            default_from_api: true
          - name: resourceManagerTags
            type: KeyValuePairs
            description: Tags to bind to the disk, each as `tagKeys/123` and `tagValues/456`.
            immutable: true
            custom_flatten: keep_state
          - name: resourcePolicies
            type: Array
            max_size: 1
            item_type: {type: String}
            description: The link of a snapshot schedule.
            default_from_api: true
            immutable: true
            diff_suppress_func: compare_self_link_relative_paths
          - name: provisionedIops
            type: Integer
            description: The operations per second of a Hyperdisk.
            default_from_api: true
            immutable: true
            custom_expand: send_int64
          - name: provisionedThroughput
            type: Integer
            description: The MB per second of a Hyperdisk.
            default_from_api: true
            immutable: true
            custom_expand: send_int64
          - name: enableConfidentialCompute
            type: Boolean
            description: Whether a Hyperdisk is in confidential mode, which needs a KMS key.
            immutable: true
          - name: storagePool
            description: The name or link of the storage pool that it lies in.
            immutable: true
            diff_suppress_func: compare_resource_names
            custom_expand: send_url_below("projects/{{project}}/zones/{{zone}}/storagePools/")
            custom_flatten: name_from_self_link
          - name: replicaZones
            type: Array
            item_type: {type: String}
            description: The two zones of a regional disk, of which one is the instance's.
            immutable: true
            diff_suppress_func: compare_self_link_or_resource_name
            custom_expand: send_qualified("projects/{{project}}/zones/")
            custom_flatten: read_zone_names
  - name: scratchDisk
    type: Array
    description: Its local SSDs.
    immutable: true
    item_type:
      type: NestedObject
      properties:
        - name: interface
          type: Enum
          enum_values: [SCSI, NVME]
          description: The interface of the SSD.
          required: true
          sample: NVME
        - name: size
          api_name: diskSizeGb
          type: Integer
          description: Its size in GB, 375 or 3000.
          default_value: 375
          immutable: true
          validation: {min: 375}
          custom_expand: send_int64
        - name: deviceName
          description: Its name under `/dev/disk/by-id/google-`.
          default_from_api: true
          sample: scratch
  - name: attachedDisk
    type: Array
    description: Further disks, which exist already. A change to one detaches it and attaches it again.
    item_type:
      type: NestedObject
      properties:
        - name: source
          description: The name or link of the disk.
          required: true
          diff_suppress_func: compare_self_link_or_resource_name
          custom_expand: send_disk_path
          custom_flatten: self_link_to_v1
        - name: deviceName
          description: Its name under `/dev/disk/by-id/google-`.
          default_from_api: true
          sample: [data, logs]
        - name: mode
          description: How it is attached, `READ_WRITE` or `READ_ONLY`.
          default_value: READ_WRITE
          validation: {function: 'string_in_slice(["READ_WRITE", "READ_ONLY"], false)'}
        - name: forceAttach
          type: Boolean
          description: Whether a regional disk is taken even from another instance.
          default_value: false
          immutable: true
          diff_suppress_func: same_unset_flag
          custom_flatten: keep_state
        - shape: VmDiskKey
          arguments: {boot: false}
  - {name: currentStatus, api_name: status, output: true, description: 'Its status, such as `RUNNING` or `TERMINATED`.'}
  - {name: cpuPlatform, output: true, description: The processor that it runs on.}
  - {name: instanceId, api_name: id, output: true, custom_flatten: 'read_or("0")', description: The number that Compute Engine gives it.}
  - {name: creationTimestamp, output: true, description: When it was created.}
  - {name: labelFingerprint, type: Fingerprint, description: The version of its labels.}
  - {name: selfLink, output: true, custom_flatten: self_link_to_v1, description: Its URL.}
