# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BucketObject
description: An object in a bucket, with the content of a text or of a local file.
references:
  api: https://cloud.google.com/storage/docs/json_api/v1/objects
base_url: b/{{bucket}}/o
create_url: b/{{bucket}}/o?name={{%name}}
self_link: b/{{bucket}}/o/{{%name}}
id_format: '{{bucket}}-{{name}}'
exclude_import: true
exclude_identity_generation: true
timeouts: {insert_minutes: 4, update_minutes: 4, delete_minutes: 4}
custom_diff: [plan_new_content, refuse_repeated_contexts]
custom_code:
  custom_create: upload_object
  custom_update: update_object
  pre_read: [address_object, present_customer_key]
  decoder: note_hashes
  pre_delete: address_object
data_source:
  required: []
  optional: [bucket, name]
  bare_schema: true
  after_read: identify_found_object
  unread: [contexts, deletion_policy, detect_md5hash, event_based_hold, kms_key_name, output_name, retention, temporary_hold]
examples:
  - {name: object, primary_resource_id: page}
mock:
  upload: {prefix: upload, md5: md5Hash, media_type: contentType}
  sets: {name: '{{name}}', generation: '{{write_count}}'}
parameters:
  - {name: name, required: true, immutable: true, url_param_only: true, description: The object's name.}
properties:
  - {name: bucket, required: true, immutable: true, custom_flatten: keep_state, description: The name of its bucket.}
  - name: content
    description: The content, as text.
    client_side: true
    default_from_api: true
    sensitive: true
    exactly_one_of: &origins [content, source]
    sample: [first, second]
  - {name: source, client_side: true, immutable: true, exactly_one_of: *origins, sample: [], description: The path of a file that has the content.}
  - name: sourceMd5hash
    description: Any text that changes with the file, such as its `filemd5`. While it is set, only a change to it uploads the file again.
    client_side: true
  - name: detectMd5hash
    description: Shows in a plan that the content differs from the object's. Leave it unset.
    client_side: true
    default_value: different hash
    diff_suppress_func: has_same_content
    sample: []
  - {name: cacheControl, immutable: true, description: The `Cache-Control` header with which it is served.}
  - {name: contentDisposition, immutable: true, description: The `Content-Disposition` header with which it is served.}
  - {name: contentEncoding, immutable: true, description: The `Content-Encoding` header with which it is served.}
  - {name: contentLanguage, immutable: true, description: The `Content-Language` header with which it is served.}
  - name: contentType
    description: Its media type. By default the one that its first bytes suggest.
    immutable: true
    default_from_api: true
    conflicts: [force_empty_content_type]
    sample: [text/html, text/css]
  - {name: forceEmptyContentType, type: Boolean, client_side: true, immutable: true, conflicts: [content_type], description: Whether it gets no media type at all.}
  - {name: storageClass, immutable: true, default_from_api: true, server_default: STANDARD, description: Its class. By default the bucket's.}
  - {name: metadata, type: KeyValuePairs, immutable: true, description: Keys and values of your own.}
  - name: kmsKeyName
    description: The Cloud KMS key that encrypts it. By default the bucket's.
    immutable: true
    default_from_api: true
    conflicts: [customer_encryption]
    diff_suppress_func: same_key_in_any_version
  - name: customerEncryption
    type: NestedObject
    description: A key of your own that encrypts it, and that Google does not keep.
    client_side: true
    conflicts: [kms_key_name]
    properties:
      - {name: encryptionAlgorithm, immutable: true, default_value: AES256, description: The algorithm.}
      - {name: encryptionKey, required: true, immutable: true, sensitive: true, validation: {function: string_is_base64}, description: 'The key, in base64.'}
  - name: retention
    type: NestedObject
    description: Keeps it from being deleted or replaced for a time. The bucket must have `enable_object_retention`.
    conflicts: [event_based_hold]
    properties:
      - {name: mode, required: true, description: '`Unlocked`, or `Locked` for a time that can only be extended.'}
      - {name: retainUntilTime, required: true, description: 'When that time ends, such as `2030-01-31T12:00:00Z`.'}
  - {name: eventBasedHold, type: Boolean, conflicts: [retention], description: 'Whether it is held, so that the bucket''s retention period starts only on its release.'}
  - {name: temporaryHold, type: Boolean, description: Whether it is kept from being deleted or replaced.}
  - name: contexts
    type: NestedObject
    description: Keys and values by which objects can be found, and which change in place.
    custom_expand: send_contexts
    custom_flatten: read_contexts
    properties:
      - name: custom
        type: Array
        description: One key with its value.
        required: true
        item_type:
          type: NestedObject
          properties:
            - {name: key, required: true, description: The key.}
            - {name: value, required: true, description: The value.}
            - {name: createTime, output: true, description: When the key was added.}
            - {name: updateTime, output: true, description: When its value last changed.}
  - {name: generation, type: Integer, format: int64, output: true, description: The version of its content.}
  - {name: crc32c, output: true, description: 'The CRC-32C of its content, in base64.'}
  - {name: md5hash, api_name: md5Hash, output: true, description: 'The MD5 digest of its content, in base64.'}
  - {name: md5hexhash, output: true, client_side: true, description: The same in hexadecimal digits.}
  - {name: outputName, api_name: name, output: true, description: 'Its name, which is unknown until the object exists.'}
  - {name: selfLink, output: true, description: Its URL in the API.}
  - {name: mediaLink, output: true, description: The URL of its content.}
