about: >-
  A zonal managed instance group: versions, stateful policies, named ports, a resize and the wait for instances. No destroy is
  refused, as the official provider deletes this type whatever its deletion_policy.
api:
  operations: [create, update, delete]
  slow: true
  single: true
  defaults:
    id: '4711'
    zone: https://www.googleapis.com/compute/v1/projects/demo-project/zones/us-central1-a
    instanceGroup: https://www.googleapis.com/compute/v1/projects/demo-project/zones/us-central1-a/instanceGroups/web
    fingerprint: cHJpbnQ=
    creationTimestamp: '2024-01-02T03:04:05.000-08:00'
    status:
      isStable: true
      versionTarget: {isReached: true}
      allInstancesConfig: {effective: true}
      stateful: {hasStatefulConfig: true, perInstanceConfigs: {allEffective: true}}
  hidden: [resourcePolicies]
config: |
  resource "google_compute_instance_group_manager" "web" {
    name                      = "web"
    base_instance_name        = "web"
    description               = "the shop's front"
    target_size               = 2
    wait_for_instances        = true
    wait_for_instances_status = "UPDATED"

    version {
      instance_template = "projects/demo-project/global/instanceTemplates/web-1"
    }
    # canary

    named_port {
      name = "http"
      port = 8080
    }

    auto_healing_policies {
      health_check      = "projects/demo-project/global/healthChecks/alive"
      initial_delay_sec = 0
    }

    update_policy {
      type                  = "PROACTIVE"
      minimal_action        = "RESTART"
      max_unavailable_fixed = 1
    }

    all_instances_config {
      labels = { tier = "front", team = "shop" }
    }

    stateful_disk { device_name = "data" }
    stateful_disk { device_name = "logs" }
  }

  data "google_compute_instance_group_manager" "web" {
    name = google_compute_instance_group_manager.web.name
  }
steps:
  - apply: create, and wait for the instances
  - apply: a second version, and a limit as a percentage
    edit:
      '# canary': |
        version {
          name              = "canary"
          instance_template = "projects/demo-project/global/instanceTemplates/web-2"
          target_size { percent = 20 }
        }
      'max_unavailable_fixed = 1': max_unavailable_percent = 30
  - apply: what is taken away is sent as null
    edit:
      'stateful_disk { device_name = "logs" }': ''
      ', team = "shop"': ''
      "description               = \"the shop's front\"": ''
  - apply: ports and the size have requests of their own, which the stand-in only logs
    # The stand-in stores a null that the API takes for a removal.
    drift:
      - {path: instanceGroupManagers/web, patch: {allInstancesConfig: {properties: {labels: {team: null}}}}}
    edit: {'port = 8080': port = 8443, 'target_size               = 2': target_size = 5}
  - apply: the API has caught up
    drift:
      - {path: instanceGroupManagers/web, patch: {targetSize: 5, namedPorts: [{name: http, port: 8443}]}}
  - import: google_compute_instance_group_manager.web
  - {import: google_compute_instance_group_manager.web, id: demo-project/web}
  - plan: another base name replaces the group
    edit: {'base_instance_name        = "web"': base_instance_name = "front"}
  - destroy: delete
