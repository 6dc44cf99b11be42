# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Notification
description: Publishes the changes to a bucket's objects on a Pub/Sub topic. The project's storage service account must be allowed to publish there.
references:
  api: https://cloud.google.com/storage/docs/json_api/v1/notifications
base_url: b/{{bucket}}/notificationConfigs
self_link: b/{{bucket}}/notificationConfigs/{{notification_id}}
id_format: '{{bucket}}/notificationConfigs/{{notification_id}}'
import_format: ['{{bucket}}/notificationConfigs/{{notification_id}}']
immutable: true
deletion_policy_exclude: true
exclude_identity_generation: true
timeouts: {only: []}
schema_version: 1
state_upgraders: true
custom_diff: [plan_filters_as_written]
custom_code:
  custom_import: import_by(["{{bucket}}/notificationConfigs/{{notification_id}}"])
  encoder: send_filters
  decoder: read_filters
mock:
  accepts: [custom_attributes, event_types, object_name_prefix]
examples:
  - {name: notification, primary_resource_id: uploads}
parameters:
  - {name: bucket, required: true, url_param_only: true, description: The bucket's name.}
  - {name: id, output: true, url_param_only: true, description: 'The bucket and the notification, as an import takes them.'}
properties:
  - name: topic
    description: The topic, as `projects/<project>/topics/<name>`.
    required: true
    validation: {function: validate_topic}
    custom_flatten: read_topic
    sample: ['projects/{{project}}/topics/first', 'projects/{{project}}/topics/second']
  - name: payloadFormat
    api_name: payload_format
    type: Enum
    description: Whether a message describes the object in its body.
    required: true
    enum_values: [JSON_API_V1, NONE]
  # Hooks send and read these three, as null must stay null.
  - name: eventTypes
    type: Array
    description: The events to publish. By default all.
    is_set: true
    client_side: true
    immutable: true
    item_type: {type: Enum, enum_values: [OBJECT_FINALIZE, OBJECT_METADATA_UPDATE, OBJECT_DELETE, OBJECT_ARCHIVE]}
  - {name: objectNamePrefix, client_side: true, immutable: true, description: Only objects whose names start with this count.}
  - {name: customAttributes, type: KeyValuePairs, client_side: true, immutable: true, description: Attributes that each message gets.}
  - {name: notificationId, api_name: id, output: true, description: Its number within the bucket.}
  - {name: selfLink, output: true, description: Its URL in the API.}
