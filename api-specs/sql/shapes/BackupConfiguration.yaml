# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: Automatic backups. While Backup and DR manages them, changes to all but `location` are ignored.
  default_from_api: true
  allow_empty_object: true
  properties:
    - name: enabled
      type: Boolean
      description: Whether daily backups are made.
      send_empty_value: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: &backup
        - settings.0.backup_configuration.0.enabled
        - settings.0.backup_configuration.0.binary_log_enabled
        - settings.0.backup_configuration.0.point_in_time_recovery_enabled
        - settings.0.backup_configuration.0.start_time
        - settings.0.backup_configuration.0.location
        - settings.0.backup_configuration.0.transaction_log_retention_days
        - settings.0.backup_configuration.0.backup_retention_settings
    - name: binaryLogEnabled
      type: Boolean
      description: For MySQL, whether the binary log is kept, which replicas and recovery to a point in time need.
      send_empty_value: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: *backup
    - name: pointInTimeRecoveryEnabled
      type: Boolean
      description: For PostgreSQL and SQL Server, whether the instance can be recovered to a point in time.
      send_empty_value: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: *backup
    - name: startTime
      description: When the daily backup starts, as `HH:MM` in UTC.
      default_from_api: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: *backup
    - name: location
      description: The region or multi-region that stores the backups.
      at_least_one_of: *backup
    - name: transactionLogRetentionDays
      type: Integer
      description: For how many days transaction logs are kept.
      default_from_api: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: *backup
    - name: backupRetentionSettings
      type: NestedObject
      description: How many backups are kept.
      default_from_api: true
      allow_empty_object: true
      diff_suppress_func: left_to_backup_service
      at_least_one_of: *backup
      properties:
        - {name: retainedBackups, type: Integer, required: true, description: 'The number to keep, in `retention_unit`.'}
        - {name: retentionUnit, default_value: COUNT, description: What that number counts.}
    - name: backupTier
      description: Who manages the backups. `ENHANCED` stands for Backup and DR.
      output: true
