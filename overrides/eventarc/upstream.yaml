# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Eventarc.
hooks:
  EventarcChannel403Retry: error_mentions(403, "The caller does not have permission")
  custom_expand/eventarc_channel_name: send_regional_name("channels")
  custom_flatten/eventarc_channel_name: keep_state
  custom_expand/eventarc_trigger_name: send_regional_name("triggers")
  custom_expand/eventarc_trigger_destination_workflow: send_regional_name("workflows")
  custom_expand/eventarc_trigger_transport_pubsub_topic: send_topic_name
  custom_flatten/eventarc_trigger_conditions_flatten: read_conditions
