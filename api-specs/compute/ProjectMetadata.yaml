# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectMetadata
description: >-
  All the metadata that a project's instances share. It removes every key that it does not list, and a destroy removes them
  all. To manage single keys, use `google_compute_project_metadata_item`.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/projects/setCommonInstanceMetadata
shape: ProjectMetadataWrites
timeouts: {only: [create, delete], insert_minutes: 4, delete_minutes: 4}
custom_code:
  custom_create: replace_project_metadata
  custom_update: replace_project_metadata
  custom_delete: clear_project_metadata
properties:
  - name: metadata
    api_name: commonInstanceMetadata
    type: KeyValuePairs
    description: The keys and their values.
    required: true
    custom_flatten: read_project_metadata
