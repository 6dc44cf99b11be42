# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Eventarc.
hooks:
  EventarcChannel403Retry: error_mentions(403, "The caller does not have permission")
  custom_expand/eventarc_channel_name: send_qualified("projects/{{project}}/locations/{{location}}/channels/")
  custom_flatten/eventarc_channel_name: keep_state
  custom_expand/eventarc_trigger_name: send_qualified("projects/{{project}}/locations/{{location}}/triggers/")
  custom_expand/eventarc_trigger_destination_workflow: send_qualified("projects/{{project}}/locations/{{location}}/workflows/")
  custom_expand/eventarc_trigger_transport_pubsub_topic: send_qualified("projects/{{project}}/topics/")
  custom_flatten/eventarc_trigger_conditions_flatten: read_conditions
