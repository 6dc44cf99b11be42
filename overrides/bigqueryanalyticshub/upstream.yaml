# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Analytics Hub.
hooks:
  pre_delete/bigquery_analytics_hub_listing: delete_commercial
  pre_update/bigqueryanalyticshub_listing: narrow_listing_mask
  custom_flatten/bigquery_dataset_location: read_or("US")
  decoders/bigqueryanalyticshub_listing_subscription: move_json("subscription", "")
  pre_read/bigqueryanalyticshub_listing_subscription: read_in_destination
  post_read/bigqueryanalyticshub_listing_subscription: note_listing
  post_import/analytics_hub_subscription: import_subscription
  encoders/bigqueryanalyticshub_data_exchange_subscription:
    - move_json("subscriptionId", "subscription")
    - set_json("destination", "projects/{{project}}/locations/{{location}}")
  # The usual conversion does the same.
  decoders/bigqueryanalyticshub_data_exchange_subscription: []
  post_read/bigqueryanalyticshub_data_exchange_subscription: refresh_subscription
  custom_update/bigqueryanalyticshub_data_exchange_subscription: change_state_only
  resourceBigqueryAnalyticsHubQueryTemplateCustomDiff: refuse_withdrawal
  post_create/bigquery_analytics_hub_query_template: submit_template
  post_update/bigquery_analytics_hub_query_template: submit_template
  custom_delete/bigquery_analytics_hub_query_template: delete_template

resources:
  DataExchange:
    faulty_imports: ['{{data_exchange_id}}']
  ListingSubscription:
    samples:
      destinationDataset.datasetReference.projectId: '{{project}}'
    mock:
      sets:
        listing: projects/{{project}}/locations/{{location}}/dataExchanges/{{data_exchange_id}}/listings/{{listing_id}}
  DataExchangeSubscription:
    # The mock keeps a subscription where its exchange is.
    samples: {dataExchangeProject: '{{project}}', dataExchangeLocation: us, location: us}
    mock:
      create: POST projects/{{project}}/locations/{{location}}/dataExchanges/{{data_exchange_id}}:subscribe
      identity: {subscription_id: subscription}
      replies:
        - {request: 'POST projects/{{project}}/locations/{{location}}/subscriptions/{{subscription_id}}:refresh'}
