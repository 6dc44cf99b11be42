about: >-
  Instances that start from others, and that change their role. The stand-in makes no copy, so an abandoned instance stands
  for it, and a fault for its list of users.
api:
  operations: [create, update, delete]
  slow: true
config: |
  resource "google_sql_database_instance" "copy" {
    name                = "copy"
    database_version    = "MYSQL_8_0"
    deletion_protection = false
    deletion_policy     = "ABANDON"
    master_instance_name = "orders"
    instance_type        = "READ_REPLICA_INSTANCE"
    settings {
      tier                 = "db-g1-small"
      auto_upgrade_enabled = true
      backup_configuration { binary_log_enabled = true }
      ip_configuration { private_network = "projects/demo-project/global/networks/backend" }
      read_pool_auto_scale_config {
        enabled        = true
        min_node_count = 2
        max_node_count = 4
        target_metrics {
          metric       = "AVERAGE_CPU_UTILIZATION"
          target_value = 0.5
        }
      }
    }
  }

steps:
  - apply: a network with no connection
    faults: [{method: GET, path: connections$, status: 200}]
    fails: private services
  - apply: a replica, which gets its binary log later
    replan: false
  - apply: a switchover
    edit: {'master_instance_name = "orders"': 'replica_names = ["orders"]', READ_REPLICA_INSTANCE: CLOUD_SQL_INSTANCE}
    replan: false
  - plan: the former primary follows in place
    drift: [{path: instances/copy, patch: {instanceType: CLOUD_SQL_INSTANCE, replicaNames: [orders]}}]
    edit:
      'replica_names = ["orders"]': "replica_names = []\n master_instance_name = \"orders\"\n replica_configuration { cascadable_replica = true }"
      CLOUD_SQL_INSTANCE: READ_REPLICA_INSTANCE
  - destroy: abandon it
  - apply: a clone from another project
    drift: [{path: instances/copy, patch: {settings: {settingsVersion: '7'}}}]
    faults: [&users {method: GET, path: users$, status: 200}]
    edit:
      'instance_type        = "CLOUD_SQL_INSTANCE"': ''
      'replica_names = ["orders"]': |
        clone {
          source_instance_name = "orders"
          source_project       = "other-project"
          point_in_time        = "2030-01-31T12:00:00Z"
          database_names       = ["shop"]
        }
  - plan: the same moment
    drift: [{path: instances/copy, patch: {databaseVersion: MYSQL_8_0_37}}]
    edit: {'00Z': '00.000Z'}
  - {plan: upgrades cannot be turned off, edit: {auto_upgrade_enabled: '# auto_upgrade_enabled'}}
  - {plan: nor can the network be left, edit: {'private_network = "projects/demo-project/global/networks/backend"': ipv4_enabled = true}}
  - destroy: abandon the clone
  - apply: a restore to a point in time
    faults: [*users]
    edit:
      'clone {': 'point_in_time_restore_context {'
      'source_instance_name = "orders"': 'datasource = "projects/demo-project/locations/us/backupVaults/a/dataSources/b"'
      'source_project       = "other-project"': 'target_instance = "copy"'
      'database_names       = ["shop"]': ''
      ABANDON: DELETE
  - destroy: gone
