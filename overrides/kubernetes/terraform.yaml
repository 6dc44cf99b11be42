# yaml-language-server: $schema=../../docs/definitions.schema.json
shapes:
  Metadata:
    fields:
      name: {default_from_api: true}
      labels: {custom_flatten: read_labels}
      annotations: {custom_flatten: read_annotations}
  Subjects:
    name: subject
    required: true
    min_size: 1
    fields:
      apiGroup: {default_from_api: true}
      namespace: {default_value: default}
  LabelSelector:
    fields:
      matchExpressions.values: {is_set: true}

resources:
  NamespaceV1:
    description: '{{description}} A destroy waits until it is gone.'
    timeouts: {delete_minutes: 5}
    custom_code: {post_create: wait_for_default_service_account}
    virtual_fields:
      - name: wait_for_default_service_account
        type: Boolean
        description: Whether a create waits until the service account `default` exists, which pods need.
        default_value: false
    data_source:
      omit: [metadata.generate_name, wait_for_default_service_account]
      only: [spec]
      allow_missing: true
    examples: [{name: namespace}]

  ConfigMapV1:
    custom_diff: ['replace_if_immutable(["data", "binary_data"])']
    data_source:
      optional: [immutable]
      omit: [metadata.generate_name]
      allow_missing: true
    examples: [{name: config_map}, {name: generated_name}]
    fields:
      immutable:
        description: '{{description}} Once it is true, a change to it or to them replaces the config map.'

  SecretV1:
    docs:
      note: >-
        State holds `data` and `binary_data` as plain text. `data_wo` and `binary_data_wo` keep values
        out of plans and state, in Terraform 1.11 and later. An import reads every value into `data`.
    timeouts: {insert_minutes: 1}
    custom_diff:
      - 'replace_if_immutable(["data", "binary_data", "data_wo_revision", "binary_data_wo_revision"])'
    custom_code:
      raw_resource_config_validation: distinct_secret_keys
      encoder: encode_secret
      decoder: decode_secret
      post_create: wait_for_service_account_token
    virtual_fields:
      - name: binary_data
        type: KeyValuePairs
        description: Values that are bytes, in base64. Keys that are named here are read into this map, and not into `data`.
        sensitive: true
      - name: data_wo
        type: KeyValuePairs
        description: Values that are text, kept out of plans and state. They are sent when `data_wo_revision` changes.
        write_only_legacy: true
        conflicts: [data]
        required_with: [data_wo_revision]
        sample: []
      - name: data_wo_revision
        type: Integer
        description: Change this to send `data_wo`. Keys that the configuration no longer has are removed then.
        required_with: [data_wo]
        validation: {min: 1}
        sample: []
      - name: binary_data_wo
        type: KeyValuePairs
        description: Values that are bytes, in base64, kept out of plans and state. They are sent when `binary_data_wo_revision` changes.
        write_only_legacy: true
        conflicts: [binary_data]
        required_with: [binary_data_wo_revision]
        validation: {function: base64_values}
        sample: []
      - name: binary_data_wo_revision
        type: Integer
        description: Change this to send `binary_data_wo`. Keys that the configuration no longer has are removed then.
        required_with: [binary_data_wo]
        validation: {min: 1}
        sample: []
      - name: wait_for_service_account_token
        type: Boolean
        description: Whether the create of a `kubernetes.io/service-account-token` secret waits until it holds its token.
        default_value: true
    data_source:
      optional: [binary_data]
      omit: [data_wo, data_wo_revision, binary_data_wo, binary_data_wo_revision, wait_for_service_account_token]
      allow_missing: true
    examples: [{name: secret}, {name: write_only_secret}]
    fields:
      type: {default_value: Opaque}
      data: {description: Values that are text., default_from_api: true, ignore_write: true}
      immutable:
        description: '{{description}} Once it is true, a change to it or to them replaces the secret.'

  RoleV1:
    examples: [{name: role}]
    fields:
      rules: {name: rule, required: true}
      rules.verbs: {is_set: true}
      rules.apiGroups: {is_set: true, required: true}
      rules.resources: {is_set: true, required: true}
      rules.resourceNames: {is_set: true}

  RoleBindingV1:
    examples: [{name: role_binding}]

  ClusterRoleV1:
    examples: [{name: cluster_role}, {name: aggregated_cluster_role}]
    fields:
      rules: {name: rule, default_from_api: true, min_size: 1}
      rules.apiGroups: {min_size: 1}

  ClusterRoleBindingV1:
    examples: [{name: cluster_role_binding}]
