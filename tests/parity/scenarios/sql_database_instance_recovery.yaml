about: A primary gets a replica for disaster recovery, and loses it. The stand-in lists no users, so a fault gives that list.
api:
  operations: [create, update, delete]
  slow: true
  defaults: {instanceType: CLOUD_SQL_INSTANCE}
config: |
  resource "google_sql_database_instance" "orders" {
    name                = "orders"
    database_version    = "POSTGRES_16"
    deletion_protection = false
    settings {
      tier                         = "db-perf-optimized-N-2"
      edition                      = "ENTERPRISE_PLUS"
      enable_google_ml_integration = true
    }
    replication_cluster {}
  }
steps:
  - apply: create
    faults: [{method: GET, path: users$, status: 200}]
  - apply: name the replica
    edit: {'replication_cluster {}': 'replication_cluster { failover_dr_replica_name = "demo-project:standby" }'}
  - {plan: its bare name is no change, edit: {'demo-project:standby': standby}}
  - {apply: another change keeps it, edit: {N-2: N-4}}
  - {apply: part from it, edit: {'failover_dr_replica_name = "demo-project:standby"': ''}}
  - destroy: destroy
