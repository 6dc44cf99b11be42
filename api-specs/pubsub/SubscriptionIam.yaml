# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SubscriptionIam
legacy_name: google_pubsub_subscription
description: The IAM policy of a subscription.
exclude_resource: true
iam_policy:
  base_url: projects/{{project}}/subscriptions/{{subscription}}
  parent_resource_attribute: subscription
  method_name_separator: ':'
  verbatim: true
  name_format:
    - projects/{{project}}/subscriptions/{{subscription}}
    - '{{subscription}}'
  stores_defaults: false
  custom_diff_suppress: compare_self_link_or_resource_name
  bills_project: false
