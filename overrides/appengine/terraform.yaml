# yaml-language-server: $schema=../../docs/definitions.schema.json
shapes:
  InboundServices: {is_set: true}
  Handlers: {default_from_api: true}

resources:
  FlexibleAppVersion:
    id_format: apps/{{project}}/services/{{service}}/versions/{{version_id}}
    import_format:
      - apps/{{project}}/services/{{service}}/versions/{{version_id}}
    mutex: apps/{{project}}
    error_retry_predicates: [is_app_busy]
    custom_code:
      encoder: encode_flexible_version
      custom_delete: delete_version
    virtual_fields:
      - name: noop_on_destroy
        type: Boolean
        description: Whether a destroy leaves the version running, and only forgets it.
        default_value: false
        sample: false
      - name: delete_service_on_destroy
        type: Boolean
        description: Whether a destroy deletes the whole service, with every version that it has.
        default_value: false
        sample: false
    docs:
      note: >-
        App Engine refuses to delete the last version of a service. Set `delete_service_on_destroy` or
        `noop_on_destroy`, and apply that, before you destroy it.
    examples:
      - name: flexible_version
    fields:
      service: {diff_suppress_func: compare_self_link_or_resource_name}
      serviceAccount: {default_from_api: true}
      env: {exclude: true}
      runtimeApiVersion: {default_from_api: true}
      deployment.container: {default_from_api: true}
      network.subnetworkName: {name: subnetwork}
      automaticScaling.maxConcurrentRequests: {default_from_api: true}
      handlers.staticFiles.expiration: {default_value: 0s}

  StandardAppVersion:
    id_format: apps/{{project}}/services/{{service}}/versions/{{version_id}}
    import_format:
      - apps/{{project}}/services/{{service}}/versions/{{version_id}}
    mutex: apps/{{project}}
    error_retry_predicates: [is_app_busy]
    custom_code:
      custom_delete: delete_version
    virtual_fields:
      - name: noop_on_destroy
        type: Boolean
        description: Whether a destroy leaves the version running, and only forgets it.
        default_value: false
        sample: false
      - name: delete_service_on_destroy
        type: Boolean
        description: Whether a destroy deletes the whole service, with every version that it has.
        default_value: false
        sample: false
    docs:
      note: >-
        App Engine refuses to delete the last version of a service. Set `delete_service_on_destroy` or
        `noop_on_destroy`, and apply that, before you destroy it.
    examples:
      - name: standard_version
    fields:
      service: {diff_suppress_func: compare_self_link_or_resource_name}
      serviceAccount: {default_from_api: true}
      instanceClass: {default_from_api: true}
      automaticScaling: {custom_flatten: flatten_automatic_scaling}
      automaticScaling.standardSchedulerSettings.maxInstances: {default_from_api: true}

  ServiceSplitTraffic:
    id_format: apps/{{project}}/services/{{service}}
    import_format:
      - apps/{{project}}/services/{{service}}
    mutex: apps/{{project}}
    docs:
      note: A destroy leaves the split as it is, since a service always has one.
    examples:
      - name: split_traffic
    fields:
      split: {ignore_read: true}

  FirewallRule:
    import_format:
      - apps/{{project}}/firewall/ingressRules/{{priority}}
    mutex: apps/{{project}}
    # A new rule takes a moment to become readable.
    async:
      type: PollAsync
      actions: [create]
      check_response_func_existence: poll_check_for_existence
    examples:
      - name: firewall_rule
