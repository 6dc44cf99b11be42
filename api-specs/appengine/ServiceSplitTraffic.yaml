# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ServiceSplitTraffic
description: Divides the requests of an App Engine service among its versions.
references:
  api: https://cloud.google.com/appengine/docs/admin-api/reference/rest/v1/apps.services
base_url: apps/{{project}}/services
self_link: apps/{{project}}/services/{{service}}
# The split is a part of the service, so it is only ever patched.
create_verb: PATCH
create_url: apps/{{project}}/services/{{service}}?migrateTraffic={{migrate_traffic}}&updateMask=split
update_verb: PATCH
update_url: apps/{{project}}/services/{{service}}?migrateTraffic={{migrate_traffic}}
update_mask: true
exclude_delete: true
mock:
  exists: true
async:
  type: OpAsync
  actions: [create, update]
  operation:
    base_url: '{{op_id}}'
parameters:
  - name: migrate_traffic
    type: Boolean
    description: >-
      Whether requests move to the new version gradually. That takes warmup requests and the standard
      environment.
    url_param_only: true
properties:
  - name: service
    type: String
    description: The service whose requests are divided.
    api_name: id
    required: true
  - name: split
    type: NestedObject
    description: How they are divided. A change made outside Terraform goes unnoticed.
    required: true
    properties:
      - name: allocations
        type: KeyValuePairs
        description: Each version's share, by its id. The shares add up to 1.
        required: true
        sample: {v1: '1'}
      - name: shardBy
        type: Enum
        description: What decides which version a request goes to.
        enum_values: [UNSPECIFIED, COOKIE, IP, RANDOM]
