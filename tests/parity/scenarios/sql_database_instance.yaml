about: >-
  An instance and a user through upgrades, a restore, a promotion and both guards against deletion. The stand-in lists no
  users by itself, so a fault and drift give that list. Its PUT drops what it is not sent, so the instance has a feature
  with which each update repeats the version.
api:
  operations: [create, update, delete]
  slow: true
  defaults: {instanceType: CLOUD_SQL_INSTANCE}
config: |
  resource "google_sql_database_instance" "orders" {
    name             = "orders"
    database_version = "POSTGRES_16"
    root_password    = "first-secret"
    settings {
      tier                         = "db-custom-2-7680"
      edition                      = "ENTERPRISE"
      activation_policy            = "ALWAYS"
      disk_size                    = 20
      enable_google_ml_integration = true
      user_labels                  = { team = "shop" }
      database_flags {
        name  = "max_connections"
        value = "100"
      }
      backup_configuration {
        enabled                        = true
        point_in_time_recovery_enabled = true
      }
      ip_configuration {
        authorized_networks {
          value = "203.0.113.0/24"
        }
      }
      maintenance_window {
        day = 7
      }
    }
    # end
  }
  # user

steps:
  - apply: create
    faults: [{method: GET, path: users$, status: 200}]
  - import: google_sql_database_instance.orders
    id: demo-project/orders
  - {plan: a smaller disk is no change, edit: {"= 20": "= 10"}}
  - {plan: unless it cannot grow, edit: {"= 20": "= 10\n disk_autoresize = false"}}
  - {plan: a primary cannot become a replica, edit: {"# end": 'master_instance_name = "other"'}}
  - {plan: MySQL has no such recovery, edit: {POSTGRES_16: MYSQL_8_0}, fails: binary_log_enabled}
  - apply: stop it while another operation runs
    edit: {'"ALWAYS"': '"NEVER"', '"100"': '"200"'}
    faults: [{method: PUT, path: orders$, status: 409}]
  - apply: start it, with another version and password
    edit: {'"NEVER"': '"ALWAYS"', POSTGRES_16: POSTGRES_17, first-secret: second-secret}
  - apply: another edition
    edit: {'"ENTERPRISE"': '"ENTERPRISE_PLUS"', db-custom-2-7680: db-perf-optimized-N-2}
  - apply: a user
    drift: [{path: orders/users, patch: {items: [{name: shop, instance: orders}]}}]
    edit:
      '# user': |
        resource "google_sql_user" "shop" {
          instance            = google_sql_database_instance.orders.name
          name                = "shop"
          password_wo         = "third-secret"
          password_wo_version = 1
        }
  - import: google_sql_user.shop
    id: demo-project/orders/shop
  - apply: no user
    edit: {'resource "google_sql_user"': '/* resource "google_sql_user"', "version = 1\n}": "version = 1\n} */"}
  - apply: restore a backup
    edit: {'# end': "restore_backup_context { backup_run_id = 1700000000000 }\n # end"}
  - apply: promote it
    drift: [{path: instances/orders, patch: {instanceType: READ_REPLICA_INSTANCE, masterInstanceName: 'demo-project:old', replicaConfiguration: {kind: replica}}}]
    edit: {'# end': "instance_type = \"CLOUD_SQL_INSTANCE\"\n # end"}
    replan: false
  - apply: settle
    drift: [{path: instances/orders, patch: {instanceType: CLOUD_SQL_INSTANCE}}]
  - {destroy: protected, fails: deletion_protection}
  - apply: guard it by policy alone
    edit: {'# end': "deletion_protection = false\n deletion_policy = \"PREVENT\""}
  - {destroy: prevented, fails: deletion_policy}
  - {apply: allow it, edit: {PREVENT: DELETE}}
  - destroy: gone
