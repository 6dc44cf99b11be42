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
      - name: delete_service_on_destroy
        type: Boolean
        description: Whether a destroy deletes the whole service, with every version that it has.
        default_value: false
    docs:
      note: >-
        App Engine refuses to delete the last version of a service. Set `delete_service_on_destroy` or
        `noop_on_destroy`, and apply that, before you destroy it.
    examples:
      - name: flexible_version
    fields:
      service: {diff_suppress_func: compare_self_link_or_resource_name}
      serviceAccount: {default_from_api: true}
      envVariables: {ignore_read: true}
      inboundServices: {is_set: true}
      env: {exclude: true}
      runtimeApiVersion: {default_from_api: true}
      betaSettings: {ignore_read: true}
      deployment: {ignore_read: true}
      deployment.container: {default_from_api: true}
      entrypoint: {ignore_read: true}
      handlers: {default_from_api: true}
      network.subnetworkName: {name: subnetwork}
      automaticScaling.maxConcurrentRequests: {default_from_api: true}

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
      - name: delete_service_on_destroy
        type: Boolean
        description: Whether a destroy deletes the whole service, with every version that it has.
        default_value: false
    docs:
      note: >-
        App Engine refuses to delete the last version of a service. Set `delete_service_on_destroy` or
        `noop_on_destroy`, and apply that, before you destroy it.
    examples:
      - name: standard_version
    fields:
      service: {diff_suppress_func: compare_self_link_or_resource_name}
      serviceAccount: {default_from_api: true}
      envVariables: {ignore_read: true}
      inboundServices: {is_set: true}
      threadsafe: {ignore_read: true}
      instanceClass: {default_from_api: true}
      deployment: {ignore_read: true}
      entrypoint: {ignore_read: true}
      handlers: {default_from_api: true}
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
