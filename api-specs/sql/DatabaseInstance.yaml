# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DatabaseInstance
description: A Cloud SQL instance, which runs MySQL, PostgreSQL or SQL Server.
references:
  api: https://cloud.google.com/sql/docs/mysql/admin-api/rest/v1beta4/instances
docs:
  note: >-
    A new MySQL instance comes with the user `root` at the host `%`, which is deleted at once. Add the users that you need
    with `google_sql_user`. A destroy fails until `deletion_protection = false` has been applied.
base_url: projects/{{project}}/instances
id_format: '{{name}}'
import_format: ['projects/{{project}}/instances/{{name}}']
exclude_identity_generation: true
bills_project: false
timeouts: {insert_minutes: 90, update_minutes: 90, delete_minutes: 90}
async:
  operation: {waiter: wait_for_sql_operation}
error_retry_predicates: [is_instance_busy]
data_source: {required: [name], optional: [project], bare_schema: true, unread: [deletion_protection]}
custom_diff: [plan_disk_size, plan_role, replace_for_lasting_settings, refuse_unsupported_recovery, plan_node_count]
custom_code:
  custom_create: create_instance
  encoder: encode_instance
  pre_create: create_as_copy
  decoder: decode_instance
  custom_update: update_instance
  custom_delete: delete_instance
  pre_delete: ['refuse_while("deletion_protection")', describe_final_backup]
examples:
  - name: instance
  - name: private_instance
  - name: replica
mock:
  update: PATCH projects/{{project}}/instances/{{name}}
  merges: true
  sets:
    settings: {settingsVersion: '{{write_count}}'}
    connectionName: '{{project}}:{{object.region}}:{{name}}'
    ipAddresses: [{type: PRIMARY, ipAddress: 203.0.113.7}, {type: PRIVATE, ipAddress: 10.0.0.7}]
  replies:
    - request: GET projects/{{project}}/instances/{{name}}/users
      body: {items: [{name: root, host: localhost}, {name: root, host: '%'}]}
    - {request: 'GET v1/services/{{service}}/connections', body: {connections: [{peering: servicenetworking}]}}
  actions:
    - request: PUT projects/{{project}}/instances/{{name}}
      sets:
        settings: '{{body.settings}}'
        settings.collation: '{{object.settings.collation}}'
        settings.settingsVersion: '{{write_count}}'
        instanceType: '{{body.instanceType}}'
        nodeCount: '{{body.nodeCount}}'
        replicationCluster: '{{body.replicationCluster}}'
    - request: DELETE projects/{{project}}/instances/{{name}}/users
    - request: PUT projects/{{project}}/instances/{{name}}/users
    - request: POST projects/{{project}}/instances/{{name}}/restoreBackup
    - request: POST projects/{{project}}/instances/{{name}}/switchover
    - request: POST projects/{{project}}/instances/{{name}}/promoteReplica
      sets: {instanceType: CLOUD_SQL_INSTANCE, masterInstanceName: null, replicaConfiguration: null}
virtual_fields:
  - name: deletion_protection
    type: Boolean
    description: Whether Terraform refuses to delete the instance. `settings.deletion_protection_enabled` guards against others too.
    default_value: true
  - name: final_backup_description
    description: The description of the backup that `settings.final_backup_config` makes on deletion.
    sample: [The last one, The very last one]
  - name: backupdr_backup
    description: A backup of Backup and DR to restore. Setting or changing it overwrites the instance's data.
    sample: [backups/first, backups/second]
properties:
  - name: name
    description: The name of the instance. By default one is made up.
    default_from_api: true
    immutable: true
    sample: {}
  - name: region
    description: The region of the instance. By default the provider's.
    default_from_api: true
    immutable: true
  - name: databaseVersion
    description: The engine and its version, such as `MYSQL_8_4`, `POSTGRES_17` or `SQLSERVER_2022_STANDARD`. A change upgrades in place.
    required: true
    diff_suppress_func: upgraded_by_service
    sample: [POSTGRES_16, POSTGRES_17]
  - name: maintenanceVersion
    description: The build of the engine. One that is older than the instance's is ignored.
    default_from_api: true
    diff_suppress_func: is_past_maintenance
  - name: rootPassword
    description: The password of the engine's administrator, which SQL Server needs.
    sensitive: true
    write_only: true
    ignore_read: true
  - name: diskEncryptionConfiguration
    type: NestedObject
    flatten_object: true
    properties:
      - name: encryptionKeyName
        api_name: kmsKeyName
        description: The Cloud KMS key that encrypts the disk.
        default_from_api: true
        immutable: true
  - name: settings
    shape: Settings
    at_least_one_of: &origins [settings, clone, point_in_time_restore_context]
    sample: {}

  - name: instanceType
    description: >-
      `CLOUD_SQL_INSTANCE`, `READ_REPLICA_INSTANCE` or `READ_POOL_INSTANCE`. A change from a replica to the first promotes
      it, or switches over if `replica_names` then has its former primary.
    default_from_api: true
  - name: nodeCount
    type: Integer
    description: The number of nodes of a read pool. It is ignored while the pool scales by itself.
    default_from_api: true
  - name: masterInstanceName
    description: The instance that this one replicates. A change replaces it, except after a switchover.
    default_from_api: true
    sample: primary
  - name: replicaNames
    type: Array
    description: The replicas of the instance. Set it only for a switchover.
    default_from_api: true
    ignore_write: true
    item_type: {type: String}
    sample: []
  - name: replicaConfiguration
    type: NestedObject
    description: How a replica follows its primary.
    default_from_api: true
    properties:
      - name: failoverTarget
        type: Boolean
        description: Whether the replica takes over when the primary fails. Not for PostgreSQL.
        immutable: true
        at_least_one_of: &replica
          - replica_configuration.0.failover_target
          - replica_configuration.0.cascadable_replica
          - replica_configuration.0.mysql_replica_configuration.0.username
          - replica_configuration.0.mysql_replica_configuration.0.password
          - replica_configuration.0.mysql_replica_configuration.0.dump_file_path
          - replica_configuration.0.mysql_replica_configuration.0.ca_certificate
          - replica_configuration.0.mysql_replica_configuration.0.client_certificate
          - replica_configuration.0.mysql_replica_configuration.0.client_key
          - replica_configuration.0.mysql_replica_configuration.0.ssl_cipher
          - replica_configuration.0.mysql_replica_configuration.0.verify_server_certificate
          - replica_configuration.0.mysql_replica_configuration.0.connect_retry_interval
          - replica_configuration.0.mysql_replica_configuration.0.master_heartbeat_period
      - name: cascadableReplica
        type: Boolean
        description: For SQL Server, whether the replica may have replicas. A change replaces it, except after a switchover.
        at_least_one_of: *replica
        sample: true
      - name: mysqlReplicaConfiguration
        type: NestedObject
        flatten_object: true
        send_empty_value: true
        allow_empty_object: true
        properties:
          - &source {name: username, description: The user that the replica connects as., immutable: true, ignore_read: true, at_least_one_of: *replica}
          - {<<: *source, name: password, sensitive: true, description: That user's password.}
          - {<<: *source, name: dumpFilePath, description: 'The dump that the replica starts from, as `gs://<bucket>/<object>`.'}
          - {<<: *source, name: caCertificate, description: 'The certificate of the authority to trust, in PEM.'}
          - {<<: *source, name: clientCertificate, description: "The replica's certificate, in PEM."}
          - {<<: *source, name: clientKey, description: 'Its private key, in PEM.'}
          - {<<: *source, name: sslCipher, description: The ciphers that may be used.}
          - {<<: *source, name: verifyServerCertificate, type: Boolean, description: Whether the name in the primary's certificate is checked.}
          - {<<: *source, name: connectRetryInterval, type: Integer, description: The seconds between attempts to connect.}
          - {<<: *source, name: masterHeartbeatPeriod, type: Integer, format: int64, description: The milliseconds between heartbeats.}
  - name: replicationCluster
    type: NestedObject
    description: For MySQL and PostgreSQL, the pairing with a replica for disaster recovery. Only an update sends it.
    default_from_api: true
    custom_flatten: read_as_block
    sample: []
    properties:
      - name: failoverDrReplicaName
        description: On the primary, that replica, as `<project>:<name>` or by its name.
        diff_suppress_func: same_instance
      - {name: psaWriteEndpoint, default_from_api: true, description: The private DNS name that follows the primary.}
      - {name: drReplica, type: Boolean, output: true, ignore_write: true, description: Whether this instance is that replica.}

  - name: clone
    type: NestedObject
    description: Creates the instance as a copy of another. Any `settings` are applied afterwards.
    client_side: true
    at_least_one_of: *origins
    sample: []
    properties:
      - {name: sourceInstanceName, required: true, description: The instance to copy.}
      - {name: sourceProject, description: 'Its project, if that is another.'}
      - {name: pointInTime, diff_suppress_func: same_moment, description: 'The moment to copy, in RFC 3339 format. By default the present.'}
      - {name: sourceInstanceDeletionTime, diff_suppress_func: same_moment, description: 'When the source was deleted, if it was.'}
      - {name: preferredZone, description: 'For PostgreSQL, the zone of the copy.'}
      - {name: allocatedIpRange, description: The name of the reserved range from which its private address is taken.}
      - {name: databaseNames, type: Array, item_type: {type: String}, description: 'For SQL Server, the databases to copy. By default all.'}
  - name: pointInTimeRestoreContext
    type: NestedObject
    description: Creates the instance from a data source of Backup and DR. Any `settings` are applied afterwards.
    client_side: true
    at_least_one_of: *origins
    sample: []
    properties:
      - {name: datasource, required: true, description: The path of the data source.}
      - {name: pointInTime, diff_suppress_func: same_moment, description: 'The moment to restore, in RFC 3339 format.'}
      - {name: targetInstance, description: The name of the new instance.}
      - {name: region, description: Its region.}
      - {name: preferredZone, description: Its zone.}
      - {name: allocatedIpRange, description: The name of the reserved range from which its private address is taken.}
  - name: restoreBackupContext
    type: NestedObject
    description: A backup to restore. Adding or changing the block overwrites the instance's data.
    client_side: true
    properties:
      - {name: backupRunId, type: Integer, required: true, description: The id of the backup.}
      - {name: instanceId, description: The instance that it was made of.}
      - {name: project, description: The project of that instance.}

  - {name: selfLink, output: true, description: The URL of the instance.}
  - {name: connectionName, output: true, description: The name by which the Auth Proxy and the connectors know the instance.}
  - {name: serviceAccountEmailAddress, output: true, description: The service account that the instance acts as.}
  - {name: pscServiceAttachmentLink, output: true, description: The service attachment for Private Service Connect.}
  - name: availableMaintenanceVersions
    type: Array
    description: The builds that `maintenance_version` can move to.
    output: true
    item_type: {type: String}
  - name: ipAddress
    api_name: ipAddresses
    type: Array
    description: The addresses of the instance.
    output: true
    item_type:
      type: NestedObject
      properties:
        - {name: ipAddress, description: The address.}
        - {name: type, description: '`PRIMARY`, `PRIVATE` or `OUTGOING`.'}
        - {name: timeToRetire, description: 'When it goes out of use, if that is planned.'}
  - {name: firstIpAddress, output: true, custom_flatten: read_first_address, description: The first of those addresses.}
  - {name: publicIpAddress, output: true, custom_flatten: read_address("PRIMARY"), description: The public address that clients connect to.}
  - {name: privateIpAddress, output: true, custom_flatten: read_address("PRIVATE"), description: The private address.}
  - {name: dnsName, output: true, description: The DNS name of the instance.}
  - name: dnsNames
    type: Array
    description: Its DNS names for each way to connect.
    output: true
    item_type:
      type: NestedObject
      properties:
        - {name: name, description: The DNS name.}
        - {name: connectionType, description: The way to connect that it serves.}
        - {name: dnsScope, description: Whether it names the instance or its cluster.}
  - name: serverCaCert
    type: NestedObject
    description: The certificate of the authority that signs the server's.
    output: true
    sensitive: true
    properties:
      - {name: cert, description: 'The certificate, in PEM.'}
      - {name: commonName, description: Its common name.}
      - {name: sha1Fingerprint, description: Its SHA-1 fingerprint.}
      - {name: createTime, description: When it was made.}
      - {name: expirationTime, description: When it expires.}
