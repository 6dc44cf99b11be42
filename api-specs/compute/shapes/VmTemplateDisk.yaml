# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  properties:
    - name: boot
      type: Boolean
      description: Whether it is the boot disk, which the first one always is.
      default_from_api: true
      immutable: true
      sample: true
    - name: autoDelete
      type: Boolean
      description: Whether the disk is deleted with its instance.
      default_value: true
      immutable: true
    - name: type
      description: '`PERSISTENT`, or `SCRATCH` for a local SSD.'
      default_from_api: true
      immutable: true
      server_default: PERSISTENT
    - name: mode
      description: How it is attached, `READ_WRITE` or `READ_ONLY`.
      default_from_api: true
      immutable: true
      server_default: READ_WRITE
    - name: interface
      description: Its interface, `SCSI` or `NVME`.
      default_from_api: true
      immutable: true
    - name: deviceName
      description: Its name under `/dev/disk/by-id/google-`.
      default_from_api: true
      immutable: true
    - name: architecture
      description: The processors that it is for, `X86_64` or `ARM64`.
      default_from_api: true
      immutable: true
      custom_flatten: keep_state
    - name: guestOsFeatures
      type: Array
      item_type: {type: String}
      description: Features of the operating system, such as `UEFI_COMPATIBLE`.
      immutable: true
      custom_expand: send_os_features
      custom_flatten: read_os_features
    - name: source
      description: The name of a disk that exists, in place of one that is made for each instance.
      immutable: true
      custom_flatten: self_link_to_v1
      sample: []
    - name: diskEncryptionKey
      type: NestedObject
      description: The key that encrypts it.
      immutable: true
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: kmsKeySelfLink
          api_name: kmsKeyName
          description: A key in Cloud KMS.
          immutable: true
          diff_suppress_func: compare_self_link_relative_paths
        - name: kmsKeyServiceAccount
          description: The service account that uses it. By default Compute Engine's service agent.
          immutable: true
          custom_flatten: keep_state
    - name: initializeParams
      type: NestedObject
      flatten_object: true
      allow_empty_object: true
      properties:
        - name: diskName
          description: The name of the disk that is made. By default the instance's.
          immutable: true
        - name: diskSizeGb
          type: Integer
          description: Its size in GB. By default that of the image. A local SSD has 375 or 3000.
          default_from_api: true
          immutable: true
          custom_expand: send_int64
        - name: diskType
          description: Its type, such as `pd-balanced` or `local-ssd`. By default `pd-standard`.
          default_from_api: true
          immutable: true
        - name: labels
          type: KeyValuePairs
          description: Labels of the disk.
          immutable: true
        - name: resourceManagerTags
          type: KeyValuePairs
          description: Tags to bind to the disk, each as `tagKeys/123` and `tagValues/456`.
          immutable: true
        - name: resourcePolicies
          type: Array
          max_size: 1
          item_type: {type: String}
          description: The name or link of a snapshot schedule.
          immutable: true
          diff_suppress_func: compare_resource_names
          custom_expand: send_policy_names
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
        - name: storagePool
          description: The link of the storage pool that it lies in, or its name in the provider's zone.
          immutable: true
          diff_suppress_func: compare_resource_names
          custom_expand: send_url_below("projects/{{project}}/zones/{{zone}}/storagePools/")
          custom_flatten: name_from_self_link
        - name: sourceImage
          description: >-
            The image to make it from: a link, a path, `family/NAME`, `PROJECT/NAME`, or the name of an image or a family.
          default_from_api: true
          immutable: true
          custom_expand: send_image
          custom_flatten: read_image_path
          sample: [projects/images/global/images/alpha, images/bravo]
        - name: sourceImageEncryptionKey
          shape: VmSourceKey
          arguments: {template: true}
          description: The key of that image.
        - name: sourceSnapshot
          description: The link of a snapshot to make it from.
          immutable: true
          custom_flatten: keep_state
        - name: sourceSnapshotEncryptionKey
          shape: VmSourceKey
          arguments: {template: true}
          description: The key of that snapshot.
