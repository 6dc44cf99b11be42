# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigQuery Data Transfer.
hooks:
  IamMemberMissing: error_mentions(400, "permission")
  paramsCustomizeDiff: replace_on_new_source
  sensitiveParamCustomizeDiff: check_secret
  encoders/bigquery_data_transfer: encode_params
  decoders/bigquery_data_transfer: decode_params
  # The decoder has made every parameter text.
  custom_flatten/json_to_string_map: []
  custom_import/bigquery_data_transfer_self_link_as_name_set_location:
    - import_by(["{{project}} {{%name}}", "{{%name}}"])
    - split_attribute("name", ["projects/{{_project}}/locations/{{location}}/transferConfigs/{{_id}}", "{{%_}}"])
  pre_update/bigquerydatatransfer_config:
    - >-
      mask_changes([("display_name", "displayName"), ("destination_dataset_id", "destinationDatasetId"),
      ("schedule", "schedule"), ("schedule_options", "scheduleOptions"), ("email_preferences", "emailPreferences"),
      ("notification_pubsub_topic", "notificationPubsubTopic"), ("data_refresh_window_days", "dataRefreshWindowDays"),
      ("disabled", "disabled"), ("params", "params"), ("sensitive_params", "params")])
    - prepare_transfer_update
