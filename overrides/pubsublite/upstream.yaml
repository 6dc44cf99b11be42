# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/computed_lite_subscription_topic: send_qualified("projects/{{project}}/locations/{{zone}}/topics/")
  custom_expand/pubsublite_topic_reservation_config_throughput_reservation: send_reservation
  # A missing zone is reported when the URL is filled in.
  encoders/pubsub_lite: []
