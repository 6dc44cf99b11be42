# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  # The owner's collection, its attribute, and the word for it.
  collection:
  attribute:
  owner:
  # An owner's id, for tests.
  sample: '123456789012'
  # Whether indexes stay as they are while the configuration has none.
  keeps_indexes: true
resource:
  description: The settings of a log bucket that one $(owner) already has, such as `_Default`.
  references:
    api: https://cloud.google.com/logging/docs/reference/v2/rest/v2/locations.buckets
  docs:
    note: >-
      A create takes the bucket over, and a destroy only forgets `_Default` and `_Required`. An import stores
      `$(attribute)` with `$(collection)/` before it, and any other spelling replaces the resource.
  base_url: $(collection)/{{$(attribute)}}/locations/{{location}}/buckets
  self_link: $(collection)/{{$(attribute)}}/locations/{{location}}/buckets/{{bucket_id}}
  import_format: ['$(collection)/{{$(attribute)}}/locations/{{location}}/buckets/{{%bucket_id}}']
  legacy_long_form_project: true
  singleton: true
  mock: {exists: true}
  update_verb: PATCH
  update_mask: true
  timeouts: {only: []}
  exclude_identity_generation: true
  exclude_default_cdiff: true
  custom_diff: plan_deletion_policy("DELETE")
  custom_code:
    encoder: send_even_if_empty(["description"])
    pre_update: unmask_unchanged
    pre_delete: spare_built_in("bucket_id")
    post_import: set_attribute("$(attribute)", "$(collection)/{{$(attribute)}}")
  parameters:
    - name: $(attribute)
      description: The $(owner)'s id, with or without `$(collection)/`.
      url_param_only: true
      required: true
      immutable: true
      sample: [$(sample), '210987654321']
    - name: location
      description: The bucket's region, or `global`.
      url_param_only: true
      required: true
      immutable: true
      sample: global
    - name: bucketId
      description: The bucket's name in that location.
      url_param_only: true
      required: true
      immutable: true
  properties:
    - name: name
      description: The bucket's full name.
      output: true
    - name: description
      description: What the bucket is for.
      default_from_api: true
    - name: retentionDays
      type: Integer
      description: For how many days entries are kept. The API takes 0 for 30.
      default_value: 30
      send_empty_value: true
    - name: lifecycleState
      description: '`ACTIVE`, or `DELETE_REQUESTED` in the week for which a deleted bucket can be restored.'
      output: true
    - name: cmekSettings
      type: NestedObject
      description: Encrypts new entries with a key of yours. The key can be changed, but not taken away.
      properties:
        - name: kmsKeyName
          description: The key's full name. It must be in the bucket's region.
          required: true
          send_empty_value: true
        - name: name
          description: The full name of these settings.
          output: true
          send_empty_value: true
        - name: kmsKeyVersionName
          description: The version of the key that is in use.
          output: true
          send_empty_value: true
        - name: serviceAccountId
          description: The service account that must be able to encrypt and decrypt with the key.
          output: true
          send_empty_value: true
    - name: indexConfigs
      type: Array
      description: The fields of entries to index.
      is_set: true
      max_size: 20
      default_from_api: $(keeps_indexes)
      send_empty_value: true
      item_type:
        type: NestedObject
        properties:
          - name: fieldPath
            description: The field, such as `jsonPayload.request.status`.
            required: true
          - name: type
            description: '`INDEX_TYPE_STRING` or `INDEX_TYPE_INTEGER`.'
            required: true
            sample: [INDEX_TYPE_STRING, INDEX_TYPE_INTEGER]
