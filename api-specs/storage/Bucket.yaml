# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Bucket
description: A bucket, which holds objects. Its name is unique among all of Cloud Storage.
references:
  api: https://cloud.google.com/storage/docs/json_api/v1/buckets
# A bucket is found by its name alone, so only the create names a project.
base_url: b
id_format: '{{name}}'
import_format: ['{{project}}/{{name}}', '{{name}}']
update_verb: PATCH
exclude_identity_generation: true
timeouts: {only: [create, read, update], insert_minutes: 10, read_minutes: 4, update_minutes: 4, delete_minutes: 20}
async:
  type: PollAsync
  actions: [create, update]
  check_response_func_existence: poll_check_for_existence
schema_version: 4
state_upgraders: true
custom_diff: [replace_to_unlock]
custom_code:
  custom_create: [create_bucket, lock_if_asked]
  custom_update: [update_bucket, lock_if_asked]
  encoder: encode_new_bucket
  update_encoder: encode_bucket_changes
  pre_create: ['set_query("project", "{{project}}")', 'set_query_if_set("enableObjectRetention", "enable_object_retention")']
  pre_read: trust_bucket_update
  decoder: [decode_bucket, find_bucket_project]
  custom_delete: delete_bucket
  custom_import: import_by(["{{name}}", "{{project}}/{{name}}"])
data_source:
  required: [name]
  optional: [project]
  unread: [force_destroy, labels, terraform_labels]
  after_read: manage_no_labels
  bare_schema: true
examples:
  - {name: bucket, primary_resource_id: logs}
mock:
  merges: true
  accepts: [lifecycle.rule.action, lifecycle.rule.condition]
  sets: {id: '{{name}}', metageneration: '1{{write_count}}'}
  actions:
    - {request: 'POST b/{{name}}/lockRetentionPolicy', sets: {retentionPolicy.isLocked: true}}
    - {request: 'GET b/{{name}}/o', reply: {}}
    - {request: 'GET b/{{name}}/anywhereCaches', reply: {}}
parameters:
  - name: project
    description: The project that holds the bucket. By default, the provider's.
    url_param_only: true
    default_from_api: true
    immutable: true
    sample: '{{project}}'
virtual_fields:
  - name: forceDestroy
    type: Boolean
    description: Whether a destroy first deletes the bucket's objects, with all their versions, and its caches. Otherwise it fails while there are any.
    default_value: false
    sample: [true, false]
properties:
  - {name: name, required: true, immutable: true, description: The bucket's name.}
  - name: location
    description: The region, dual-region or multi-region, such as `EU` or `us-east1`.
    required: true
    immutable: true
    state_func: in_capitals
    sample: [US, EU]
  - name: storageClass
    description: The class of new objects that name none, such as `STANDARD`, `NEARLINE`, `COLDLINE` or `ARCHIVE`.
    default_value: STANDARD
  - name: labels
    type: KeyValueLabels
    description: Labels by which to group and filter buckets.
    validation: {function: validate_label_keys}
  - {name: projectNumber, type: Integer, format: int64, output: true, description: The number of the bucket's project.}
  - {name: selfLink, output: true, description: The bucket's URL in the API.}
  - {name: url, output: true, custom_flatten: 'read_template("gs://{{name}}")', description: 'The bucket''s address, as `gs://name`.'}
  - {name: timeCreated, type: Time, output: true, description: When the bucket was created.}
  - {name: updated, type: Time, output: true, description: When the bucket's settings last changed.}
  - {name: defaultEventBasedHold, type: Boolean, description: Whether new objects get an event-based hold.}
  - name: rpo
    description: How fast a bucket in several regions replicates, `DEFAULT` or `ASYNC_TURBO`.
    default_from_api: true
    # The decoder reads it, as it must stay null for a bucket in one region.
    ignore_read: true
  - name: enableObjectRetention
    type: Boolean
    description: Whether each object may have a retention of its own.
    immutable: true
    client_side: true
  - name: billing
    type: NestedObject
    flatten_object: true
    properties:
      - {name: requesterPays, type: Boolean, description: Whether those who access the bucket pay for that.}
  - name: iamConfiguration
    type: NestedObject
    flatten_object: true
    properties:
      - name: uniformAccess
        api_name: uniformBucketLevelAccess
        type: NestedObject
        flatten_object: true
        properties:
          - name: uniformBucketLevelAccess
            api_name: enabled
            type: Boolean
            description: Whether IAM alone controls access, and access control lists do not.
            default_from_api: true
            send_empty_value: true
      - name: publicAccessPrevention
        description: '`enforced` keeps all objects from being public, and `inherited` leaves that to the organization''s policy.'
        default_from_api: true
        server_default: inherited
        custom_flatten: keep_if_empty
  - name: lifecycle
    type: NestedObject
    flatten_object: true
    properties:
      - name: lifecycleRule
        api_name: rule
        type: Array
        description: Rules that delete objects or change their class as they age.
        max_size: 100
        send_empty_value: true
        item_type:
          type: NestedObject
          properties:
            - name: action
              type: Array
              description: What happens to the objects that meet the condition.
              required: true
              is_set: true
              max_size: 1
              custom_expand: send_only_member
              custom_flatten: read_only_member
              item_type:
                type: NestedObject
                properties:
                  - {name: type, required: true, description: '`Delete`, `SetStorageClass` or `AbortIncompleteMultipartUpload`.'}
                  - {name: storageClass, description: 'For `SetStorageClass`, the new class.'}
            - name: condition
              type: Array
              description: What must all be true of an object.
              required: true
              is_set: true
              max_size: 1
              set_hash_func: identify_condition
              send_empty_value: true
              custom_expand: send_condition
              custom_flatten: read_condition
              item_type:
                type: NestedObject
                properties:
                  - {name: age, type: Integer, description: It is at least this many days old.}
                  - {name: createdBefore, description: 'It was created before this date, such as `2030-01-31`.'}
                  - {name: customTimeBefore, description: Its custom time lies before this date.}
                  - {name: daysSinceCustomTime, type: Integer, description: Its custom time lies at least this many days back.}
                  - {name: noncurrentTimeBefore, description: It stopped being the live version before this date.}
                  - {name: daysSinceNoncurrentTime, type: Integer, description: It stopped being the live version at least this many days ago.}
                  - {name: numNewerVersions, type: Integer, description: It has at least this many newer versions.}
                  - name: withState
                    type: Enum
                    description: It is the live version, or an older one.
                    default_from_api: true
                    enum_values: [LIVE, ARCHIVED, ANY]
                  - {name: matchesStorageClass, type: Array, item_type: {type: String}, description: It has one of these classes.}
                  - {name: matchesPrefix, type: Array, item_type: {type: String}, description: Its name starts with one of these.}
                  - {name: matchesSuffix, type: Array, item_type: {type: String}, description: Its name ends in one of these.}
                  - {name: sendAgeIfZero, type: Boolean, description: 'Whether an `age` that is zero or unset is a condition, which every object meets.'}
                  - {name: sendDaysSinceCustomTimeIfZero, type: Boolean, description: The same for `days_since_custom_time`.}
                  - {name: sendDaysSinceNoncurrentTimeIfZero, type: Boolean, description: The same for `days_since_noncurrent_time`.}
                  - {name: sendNumNewerVersionsIfZero, type: Boolean, description: The same for `num_newer_versions`.}
  - name: versioning
    type: NestedObject
    description: Keeps the older versions of objects that are replaced or deleted.
    default_from_api: true
    allow_empty_object: true
    properties:
      - {name: enabled, type: Boolean, required: true, send_empty_value: true, description: Whether it is on.}
  - name: autoclass
    type: NestedObject
    description: Moves each object to the class that suits how often it is read.
    allow_empty_object: true
    diff_suppress_func: same_while_disabled
    properties:
      - {name: enabled, type: Boolean, required: true, send_empty_value: true, description: Whether it is on.}
      - name: terminalStorageClass
        description: While it is on, the class in which unread objects end, `NEARLINE` or `ARCHIVE`.
        default_from_api: true
        sample: []
  - name: hierarchicalNamespace
    type: NestedObject
    description: Gives the bucket real folders.
    immutable: true
    diff_suppress_func: keep_flat_namespace
    properties:
      - {name: enabled, type: Boolean, required: true, immutable: true, send_empty_value: true, description: Whether it is on.}
  - name: website
    type: NestedObject
    description: How the bucket answers as a static website.
    default_from_api: true
    allow_empty_object: true
    properties:
      - name: mainPageSuffix
        description: The object that stands for a folder, such as `index.html`.
        at_least_one_of: &pages [website.0.main_page_suffix, website.0.not_found_page]
        diff_suppress_func: keep_when_unset
      - name: notFoundPage
        description: The object that is served in place of a missing one.
        at_least_one_of: *pages
        diff_suppress_func: keep_when_unset
  - name: cors
    type: Array
    description: Which other sites' pages may access the bucket from a browser.
    custom_expand: send_cors
    custom_flatten: read_cors
    item_type:
      type: NestedObject
      properties:
        - {name: origin, type: Array, item_type: {type: String}, description: 'The origins, or `*` for any.'}
        - {name: method, type: Array, item_type: {type: String}, description: 'The HTTP methods, or `*` for any.'}
        - {name: responseHeader, type: Array, item_type: {type: String}, description: The headers that those pages may see.}
        - {name: maxAgeSeconds, type: Integer, description: For how long a browser may keep the answer to a preflight request.}
  - name: retentionPolicy
    type: NestedObject
    description: Keeps each object from being deleted or replaced until it has reached an age.
    properties:
      - name: retentionPeriod
        description: That age, in seconds.
        required: true
        custom_expand: send_whole_seconds
        sample: ['3600', '7200']
      - name: isLocked
        type: Boolean
        description: Whether the policy can never again be shortened or removed. Going back to false replaces the bucket.
        default_value: false
  - name: softDeletePolicy
    type: NestedObject
    description: For how long deleted objects can be restored.
    default_from_api: true
    allow_empty_object: true
    properties:
      - name: retentionDurationSeconds
        type: Integer
        format: int64
        description: That time, from 7 to 90 days. Zero turns it off.
        default_value: 604800
        send_empty_value: true
        custom_expand: send_whole_seconds
      - {name: effectiveTime, type: Time, output: true, ignore_write: true, description: Since when the policy holds.}
  - name: logging
    type: NestedObject
    description: Where the bucket's usage logs go.
    properties:
      - {name: logBucket, required: true, description: The bucket that gets them.}
      - {name: logObjectPrefix, default_from_api: true, description: What their names start with. By default this bucket's name.}
  - name: encryption
    type: NestedObject
    description: How new objects are encrypted.
    custom_flatten: read_empty_as_block
    properties:
      - {name: defaultKmsKeyName, description: The Cloud KMS key for objects that name none. The project's storage service account must be allowed to use it.}
      - {name: googleManagedEncryptionEnforcementConfig, shape: Enforcement, arguments: {keys: Google's own keys}}
      - {name: customerManagedEncryptionEnforcementConfig, shape: Enforcement, arguments: {keys: Cloud KMS keys}}
      - {name: customerSuppliedEncryptionEnforcementConfig, shape: Enforcement, arguments: {keys: keys that come with each request}}
  - name: customPlacementConfig
    type: NestedObject
    description: The regions of a dual-region that you put together.
    properties:
      - name: dataLocations
        type: Array
        description: Those regions.
        required: true
        immutable: true
        is_set: true
        min_size: 1
        state_func: in_capitals
        custom_expand: send_in_capitals
        item_type: {type: String}
  - name: ipFilter
    type: NestedObject
    description: Lets in only requests from some addresses. To end that, set its `mode` to `Disabled`, as removing the block leaves the filter on.
    diff_suppress_func: keep_disabled_filter
    properties:
      - {name: mode, type: Enum, required: true, enum_values: [Enabled, Disabled], description: Whether the filter applies.}
      - name: publicNetworkSource
        type: NestedObject
        description: The public addresses that are let in.
        properties:
          - {name: allowedIpCidrRanges, shape: AllowedRanges}
      - name: vpcNetworkSources
        type: Array
        description: The networks that are let in.
        send_empty_value: true
        item_type:
          type: NestedObject
          properties:
            - {name: network, required: true, description: 'The network, as `projects/<project>/global/networks/<name>`.'}
            - {name: allowedIpCidrRanges, shape: AllowedRanges}
      - name: allowCrossOrgVpcs
        type: Boolean
        description: Whether those networks may lie in other organizations.
        send_empty_value: true
        required_with: [ip_filter.0.vpc_network_sources]
      - {name: allowAllServiceAgentAccess, type: Boolean, send_empty_value: true, description: Whether Google's service agents pass whatever their address.}
