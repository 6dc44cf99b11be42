# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RecordSet
description: >-
  All the records of one name and type in a zone. A create takes over those that are there. The NS and SOA records of the
  zone's own name cannot be deleted, so a destroy leaves them as they are.
references:
  api: https://cloud.google.com/dns/docs/reference/rest/v1/resourceRecordSets
# Every write is a change to the zone.
base_url: &changes projects/{{project}}/managedZones/{{managed_zone}}/changes
update_url: *changes
update_verb: POST
delete_url: *changes
delete_verb: POST
self_link: &id projects/{{project}}/managedZones/{{managed_zone}}/rrsets/{{name}}/{{type}}
import_format: [*id]
list:
  url: projects/{{project}}/managedZones/{{managed_zone}}/rrsets?name={{%name}}&type={{%type}}
  items: rrsets
identity: [name]
mutex: *id
bills_project: false
exclude_identity_generation: true
timeouts: {only: []}
async:
  operation: {waiter: wait_for_change}
custom_code:
  encoder: add_records
  update_encoder: exchange_records
  post_update: refresh_id
  pre_delete: remove_records
data_source:
  optional: [project]
  omit: [routing_policy, deletion_policy]
  bare_schema: true
  null_when_missing: true
  custom_read: look_up_records
examples:
  - {name: record_set, primary_resource_id: mail}
mock:
  batch: {removes: deletions, adds: additions, reply: {id: '1', status: pending}}
  replies:
    - {request: 'GET projects/{{project}}/managedZones/{{managed_zone}}/changes/1', body: {id: '1', status: done}}
    - {request: 'GET projects/{{project}}/managedZones/{{managed_zone}}', body: {dnsName: example.com.}}
parameters:
  - name: managedZone
    description: The name of the zone.
    required: true
    immutable: true
    url_param_only: true
    diff_suppress_func: compare_self_link_or_resource_name
properties:
  - name: name
    description: The records' whole name, with its closing dot.
    required: true
    immutable: true
    validation: {function: validate_record_name}
    # The API finds a name in any case, and answers in its own.
    custom_flatten: keep_state
    sample: [www.example.com., example.com.]
  - {name: type, required: true, sample: [TXT, MX], description: 'The type of the records, such as `A`, `CNAME`, `MX`, `NS` or `TXT`.'}
  - {name: ttl, type: Integer, description: For how many seconds resolvers may keep them.}
  - name: rrdatas
    type: Array
    description: The records, as a zone file has them. Text with spaces needs quotes of its own, as does each 255 characters of a longer one.
    item_type: {type: String}
    exactly_one_of: &answers [rrdatas, routing_policy]
    diff_suppress_func: same_records
  - name: routingPolicy
    type: NestedObject
    description: Chooses the records for each query.
    exactly_one_of: *answers
    properties:
      - name: weighted
        api_name: wrr
        type: NestedObject
        flatten_object: true
        properties:
          - name: wrr
            api_name: items
            type: Array
            description: Answers that take turns by their weights.
            custom_flatten: read_weighted
            exactly_one_of: &policies [routing_policy.0.weighted.0.wrr, routing_policy.0.by_region.0.geo, routing_policy.0.primary_backup]
            conflicts: [routing_policy.0.by_region.0.enable_geo_fencing]
            item_type:
              type: NestedObject
              properties:
                - {name: weight, type: Double, required: true, description: 'This answer''s share, against the sum of all weights.'}
                - {name: rrdatas, type: Array, item_type: {type: String}, description: Its records.}
                - {name: healthCheckedTargets, shape: Targets}
      - name: byRegion
        api_name: geo
        type: NestedObject
        flatten_object: true
        properties:
          - {name: geo, shape: Regions, exactly_one_of: *policies, description: Answers by the region that is nearest to the query.}
          - name: enableGeoFencing
            api_name: enableFencing
            type: Boolean
            description: Whether queries stay in their region even if all its targets are unhealthy.
            conflicts: [routing_policy.0.weighted.0.wrr, routing_policy.0.primary_backup]
      - name: primaryBackup
        type: NestedObject
        description: Answers with the primary targets, and with the backups once none of those is healthy.
        exactly_one_of: *policies
        conflicts: [routing_policy.0.by_region.0.enable_geo_fencing]
        properties:
          - {name: primary, api_name: primaryTargets, shape: Targets, required: true}
          - name: backupGeoTargets
            type: NestedObject
            flatten_object: true
            properties:
              - {name: backupGeo, shape: Regions, required: true, description: 'The backups, by the region that is nearest to the query.'}
              - {name: enableGeoFencingForBackups, api_name: enableFencing, type: Boolean, description: Whether queries stay in their region even if all its backups are unhealthy.}
          - {name: trickleRatio, api_name: trickleTraffic, type: Double, description: 'The share of queries, from 0 to 1, that get the backups anyway.'}
      - {name: healthCheck, immutable: true, description: The health check that probes external endpoints.}
