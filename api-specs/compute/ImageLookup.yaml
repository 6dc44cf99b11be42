# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ImageLookup
legacy_name: google_compute_image
description: An image, by its name, as the newest of its family, or by a filter.
data_source_only: true
base_url: projects/{{project}}/global/images
has_self_link: true
data_source:
  required: []
  optional: [filter, mostRecent]
  optional_computed: [project, name, family]
  exactly_one_of: [name, family, filter]
  custom_read: look_up_image
mock:
  replies:
    - request: GET projects/{{project}}/global/images
      body:
        items: [{name: found, creationTimestamp: '2030-01-01T00:00:00Z', archiveSizeBytes: '9', diskSizeGb: '10'}]
parameters:
  - {name: filter, url_param_only: true, description: A filter in the API's language. One image must pass it.}
  - {name: mostRecent, type: Boolean, url_param_only: true, default_value: false, description: 'Take the newest, where several pass the filter.'}
properties:
  - {name: name, description: Its name.}
  - {name: family, description: Its family.}
  - {name: imageId, api_name: id, output: true, description: Its number.}
  - {name: description, output: true, description: What it is for.}
  - {name: status, output: true, description: '`PENDING`, `READY` or `FAILED`.'}
  - {name: creationTimestamp, type: Time, output: true, description: When it was made.}
  - {name: archiveSizeBytes, type: Integer, format: int64, output: true, description: The size of its archive.}
  - {name: diskSizeGb, type: Integer, format: int64, output: true, description: The size of a disk that is made from it.}
  - {name: labels, type: KeyValuePairs, output: true, description: All its labels.}
  - {name: labelFingerprint, output: true, description: A hash of those.}
  - {name: licenses, type: Array, item_type: {type: String}, output: true, description: The URLs of its licences.}
  - {name: sourceDisk, output: true, description: The URL of the disk that it was made from.}
  - {name: sourceDiskId, output: true, description: That disk's number.}
  - {name: sourceImageId, output: true, description: The number of the image that it was made from.}
  - name: imageEncryptionKey
    type: NestedObject
    output: true
    flatten_object: true
    properties:
      - {name: imageEncryptionKeySha256, api_name: sha256, output: true, description: The hash of the customer's key that protects it.}
  - name: sourceDiskEncryptionKey
    type: NestedObject
    output: true
    flatten_object: true
    properties:
      - {name: sourceDiskEncryptionKeySha256, api_name: sha256, output: true, description: The same for its source disk.}
