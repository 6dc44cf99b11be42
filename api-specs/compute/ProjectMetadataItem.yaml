# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectMetadataItem
description: One key of the metadata that a project's instances share. The other keys stay as they are.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/projects/setCommonInstanceMetadata
shape: ProjectMetadataWrites
id_format: '{{key}}'
import_format: ['{{key}}', 'projects/{{project}}/meta-data/{{key}}']
identity: [key]
nested_query: {keys: [commonInstanceMetadata, items], modify_by_patch: true}
timeouts: {insert_minutes: 7, update_minutes: 7, delete_minutes: 7}
custom_code:
  custom_create: put_metadata_item
  custom_update: put_metadata_item
  custom_delete: remove_metadata_item
  pre_read: skip_read_after_write
examples:
  - name: project_metadata_item
properties:
  - {name: key, description: 'The key, which must not be there yet.', required: true, immutable: true}
  - {name: value, description: Its value., required: true}
