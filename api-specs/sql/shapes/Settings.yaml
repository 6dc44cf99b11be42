# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: The machine, the storage and the behaviour of the instance.
  default_from_api: true
  properties:
    - name: tier
      description: The machine type, such as `db-f1-micro` or `db-custom-2-7680`.
      required: true
    - name: edition
      description: '`ENTERPRISE` or `ENTERPRISE_PLUS`.'
      default_from_api: true
      custom_flatten: read_or("ENTERPRISE")
      validation: {function: 'string_in_slice(["ENTERPRISE", "ENTERPRISE_PLUS"], false)'}
    - name: version
      api_name: settingsVersion
      type: Integer
      format: int64
      description: Counts the changes to the settings, so that an update cannot undo another.
      output: true
    - name: activationPolicy
      description: '`ALWAYS` runs the instance, and `NEVER` stops it.'
      default_value: ALWAYS
      sample: [NEVER, ALWAYS]
    - name: availabilityType
      description: '`ZONAL`, or `REGIONAL` for a standby in a second zone. A read pool goes by `node_count` instead.'
      default_value: ZONAL
      validation: {function: 'string_in_slice(["REGIONAL", "ZONAL"], false)'}
    - name: effectiveAvailabilityType
      description: The availability that the API reports, which for a read pool may differ from `availability_type`.
      output: true
      ignore_write: true
    - {name: pricingPlan, default_value: PER_USE, description: How the instance is billed.}
    - {name: collation, immutable: true, description: 'For SQL Server, the collation of the server.'}
    - {name: timeZone, description: 'For SQL Server, the time zone of the engine, by its Windows name.'}
    - {name: userLabels, type: KeyValuePairs, default_from_api: true, description: The labels of the instance.}
    - {name: databaseFlags, shape: Flags, description: Flags of the database engine.}

    - name: diskSize
      api_name: dataDiskSizeGb
      type: Integer
      format: int64
      description: >-
        The size of the disk in GB. A smaller size than the disk has is ignored with `disk_autoresize`, and replaces the
        instance without.
      default_from_api: true
    - name: diskType
      api_name: dataDiskType
      description: '`PD_SSD`, `PD_HDD` or `HYPERDISK_BALANCED`.'
      default_from_api: true
      immutable: true
      diff_suppress_func: same_disk_type
    - name: diskAutoresize
      api_name: storageAutoResize
      type: Boolean
      description: Whether the disk grows as it fills.
      default_value: true
      send_empty_value: true
    - name: diskAutoresizeLimit
      api_name: storageAutoResizeLimit
      type: Integer
      format: int64
      description: The size in GB beyond which it does not grow. Zero is no limit.
      default_value: 0
    - name: dataCacheConfig
      type: NestedObject
      description: The cache on local flash storage of Enterprise Plus.
      default_from_api: true
      send_empty_value: true
      custom_flatten: read_as_block
      properties:
        - {name: dataCacheEnabled, type: Boolean, default_value: false, description: Whether the cache is on.}
    - name: advancedMachineFeatures
      type: NestedObject
      description: For SQL Server, options of the machine.
      send_empty_value: true
      allow_empty_object: true
      properties:
        - {name: threadsPerCore, type: Integer, description: 'The threads of each physical core, 1 or 2.'}
    - name: locationPreference
      type: NestedObject
      description: Where in its region the instance runs.
      default_from_api: true
      send_empty_value: true
      custom_flatten: read_empty_as_block
      properties:
        - name: zone
          description: The preferred zone.
          at_least_one_of: &location
            - settings.0.location_preference.0.zone
            - settings.0.location_preference.0.follow_gae_application
        - {name: followGaeApplication, at_least_one_of: *location, description: An App Engine application whose zone to share.}
        - {name: secondaryZone, description: The preferred zone of the standby.}
    - name: readPoolAutoScaleConfig
      type: NestedObject
      description: How a read pool changes its number of nodes.
      default_from_api: true
      custom_flatten: read_as_block
      properties:
        - name: enabled
          type: Boolean
          description: Whether the pool scales. The rest of the block is sent only then.
          default_value: false
          sample: true
          at_least_one_of: &scaling
            - settings.0.read_pool_auto_scale_config.0.enabled
            - settings.0.read_pool_auto_scale_config.0.min_node_count
            - settings.0.read_pool_auto_scale_config.0.max_node_count
            - settings.0.read_pool_auto_scale_config.0.target_metrics
            - settings.0.read_pool_auto_scale_config.0.disable_scale_in
            - settings.0.read_pool_auto_scale_config.0.scale_in_cooldown_seconds
            - settings.0.read_pool_auto_scale_config.0.scale_out_cooldown_seconds
        - {name: minNodeCount, type: Integer, validation: {min: 1, max: 20}, at_least_one_of: *scaling, description: The fewest nodes.}
        - {name: maxNodeCount, type: Integer, validation: {min: 1, max: 20}, at_least_one_of: *scaling, description: The most nodes.}
        - name: targetMetrics
          type: Array
          description: The load that the pool aims at.
          is_set: true
          at_least_one_of: *scaling
          sample: []
          custom_flatten: read_every_item
          item_type:
            type: NestedObject
            properties:
              - {name: metric, description: 'What is measured, such as `AVERAGE_CPU_UTILIZATION`.'}
              - {name: targetValue, type: Double, description: The value to hold.}
        - {name: disableScaleIn, type: Boolean, at_least_one_of: *scaling, description: Whether the pool only grows.}
        - {name: scaleInCooldownSeconds, type: Integer, at_least_one_of: *scaling, description: The least time between two removals of nodes.}
        - {name: scaleOutCooldownSeconds, type: Integer, at_least_one_of: *scaling, description: The least time between two additions of nodes.}

    - {name: ipConfiguration, shape: IpConfiguration}
    - name: connectorEnforcement
      description: '`REQUIRED` admits only the Auth Proxy and the connectors. Otherwise `NOT_REQUIRED`.'
      default_from_api: true
      validation: {function: 'string_in_slice(["NOT_REQUIRED", "REQUIRED"], false)'}
    - name: dataApiAccess
      description: Whether statements can be run through the API, as `ALLOW_DATA_API` or `DISALLOW_DATA_API`.
      default_from_api: true
      validation: {function: 'string_in_slice(["DISALLOW_DATA_API", "ALLOW_DATA_API"], false)'}
    - name: connectionPoolConfig
      type: Array
      description: Managed connection pooling. Give at most one block.
      is_set: true
      default_from_api: true
      send_empty_value: true
      custom_expand: send_only_member
      custom_flatten: read_only_member
      item_type:
        type: NestedObject
        properties:
          - {name: connectionPoolingEnabled, type: Boolean, description: Whether connections are pooled.}
          - {name: flags, shape: Flags, description: Flags of the pooler.}
    - name: passwordValidationPolicy
      type: NestedObject
      description: Rules for the passwords of built-in users.
      send_empty_value: true
      allow_empty_object: true
      properties:
        - {name: enablePasswordPolicy, type: Boolean, required: true, description: Whether the rules hold.}
        - {name: minLength, type: Integer, validation: {min: 0, max: 2147483647}, description: The fewest characters.}
        - name: complexity
          description: '`COMPLEXITY_DEFAULT` demands both cases, a digit and a symbol.'
          validation: {function: 'string_in_slice(["COMPLEXITY_DEFAULT", "COMPLEXITY_UNSPECIFIED"], false)'}
        - {name: reuseInterval, type: Integer, validation: {min: 0, max: 2147483647}, description: How many earlier passwords cannot be used again.}
        - {name: disallowUsernameSubstring, type: Boolean, description: Whether a password must not contain the user's name.}
        - {name: passwordChangeInterval, description: 'For PostgreSQL, the least time between two changes, such as `3600s`.'}
    - name: activeDirectoryConfig
      type: NestedObject
      description: For SQL Server, the Active Directory to join.
      allow_empty_object: true
      properties:
        - {name: domain, required: true, description: The name of its domain.}
    - name: entraidConfig
      type: NestedObject
      description: For SQL Server, sign-in with Microsoft Entra ID. Two empty ids turn it off.
      diff_suppress_func: absent_when_blank
      custom_flatten: read_empty_as_block
      properties:
        - {name: applicationId, send_empty_value: true, description: The id of the application.}
        - {name: tenantId, send_empty_value: true, description: The id of the tenant.}
    - name: sqlServerAuditConfig
      type: NestedObject
      description: For SQL Server, where audit files go.
      send_empty_value: true
      custom_flatten: read_empty_as_block
      properties:
        - name: bucket
          description: The bucket, as `gs://<name>`.
          at_least_one_of: &audit
            - settings.0.sql_server_audit_config.0.bucket
            - settings.0.sql_server_audit_config.0.retention_interval
            - settings.0.sql_server_audit_config.0.upload_interval
        - {name: retentionInterval, at_least_one_of: *audit, description: 'How long the instance keeps them, such as `86400s`.'}
        - {name: uploadInterval, at_least_one_of: *audit, description: 'How often they are uploaded, such as `600s`.'}
    - name: insightsConfig
      type: NestedObject
      description: Query Insights.
      default_from_api: true
      allow_empty_object: true
      properties:
        - name: queryInsightsEnabled
          type: Boolean
          description: Whether queries are recorded.
          at_least_one_of: &insights
            - settings.0.insights_config.0.query_insights_enabled
            - settings.0.insights_config.0.enhanced_query_insights_enabled
            - settings.0.insights_config.0.query_string_length
            - settings.0.insights_config.0.query_plans_per_minute
            - settings.0.insights_config.0.record_application_tags
            - settings.0.insights_config.0.record_client_address
        - name: enhancedQueryInsightsEnabled
          type: Boolean
          description: Whether the further insights of Enterprise Plus are on.
          send_empty_value: true
          at_least_one_of: *insights
        - name: queryStringLength
          type: Integer
          description: How many bytes of a query are kept.
          default_from_api: true
          validation: {min: 1, max: 1048576}
          at_least_one_of: *insights
        - name: queryPlansPerMinute
          type: Integer
          description: How many plans are sampled each minute.
          default_from_api: true
          validation: {min: 0, max: 200}
          at_least_one_of: *insights
        - {name: recordApplicationTags, type: Boolean, at_least_one_of: *insights, description: Whether the tags in queries are recorded.}
        - {name: recordClientAddress, type: Boolean, at_least_one_of: *insights, description: Whether the addresses of clients are recorded.}
    - {name: enableGoogleMlIntegration, type: Boolean, send_empty_value: true, description: Whether queries may call Vertex AI.}
    - {name: enableDataplexIntegration, type: Boolean, send_empty_value: true, description: Whether Dataplex catalogues the schemas.}

    - name: maintenanceWindow
      type: NestedObject
      description: The hour of the week in which the instance may restart for maintenance.
      custom_flatten: read_empty_as_block
      properties:
        - name: day
          type: Integer
          description: The day, from 1 for Monday to 7.
          validation: {min: 1, max: 7}
          at_least_one_of: &window
            - settings.0.maintenance_window.0.day
            - settings.0.maintenance_window.0.hour
            - settings.0.maintenance_window.0.update_track
        - {name: hour, type: Integer, send_empty_value: true, validation: {min: 0, max: 23}, at_least_one_of: *window, description: The hour in UTC.}
        - {name: updateTrack, at_least_one_of: *window, description: 'How soon updates come: `canary`, `stable` or `week5`.'}
    - name: denyMaintenancePeriod
      api_name: denyMaintenancePeriods
      type: Array
      description: A period with no maintenance.
      max_size: 1
      item_type:
        type: NestedObject
        properties:
          - {name: startDate, required: true, description: 'The first day, as `yyyy-mm-dd`, or as `mm-dd` for every year.'}
          - {name: endDate, required: true, description: 'The last day, in the same form.'}
          - {name: time, required: true, description: 'The time in UTC at which it starts and ends, as `HH:MM:SS`.'}
    - name: autoUpgradeEnabled
      type: Boolean
      description: For MySQL, whether minor versions are installed automatically. Turning it off replaces the instance.

    - {name: backupConfiguration, shape: BackupConfiguration}
    - name: deletionProtectionEnabled
      type: Boolean
      description: Whether the API refuses to delete the instance, whoever asks.
    - name: retainBackupsOnDelete
      type: Boolean
      description: Whether backups outlive the instance.
      send_empty_value: true
    - name: finalBackupConfig
      type: NestedObject
      description: A last backup when the instance is deleted.
      custom_flatten: read_empty_as_block
      properties:
        - {name: enabled, type: Boolean, send_empty_value: true, description: Whether it is made.}
        - {name: retentionDays, type: Integer, validation: {min: 1, max: 36135}, description: For how many days it is kept.}
