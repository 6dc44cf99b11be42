# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  update_encoder/pubsub_schema: ['set_json("name", "{{id}}")', 'move_json("", "schema")', 'set_json("name", "{{id}}")']
  update_encoder/pubsub_subscription: move_json("", "subscription")
  update_encoder/pubsub_topic: move_json("", "topic")
  pre_update/pubsub_subscription: mask_bigquery_config
  custom_expand/computed_subscription_topic: send_qualified("projects/{{project}}/topics/")
  custom_flatten/pubsub_no_wrapper_write_metadata_flatten: read_empty_as_block
  comparePubsubSubscriptionExpirationPolicy: duration_diff_suppress
  IgnoreMissingKeyInMap: ignore_unreturned_key
  PubsubTopicProjectNotReady: error_mentions(400, "retry this operation")
resources:
  Schema:
    mock:
      wrapped_in: [schema]
      sets: {name: 'projects/{{project}}/schemas/{{name}}'}
  Subscription:
    data_source: true
    mock:
      wrapped_in: [subscription]
  Topic:
    data_source: true
    mock:
      wrapped_in: [topic]
