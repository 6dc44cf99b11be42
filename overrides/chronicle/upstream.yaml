# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Chronicle.
mock_operation:
  metadata: {retrohunt: 'retrohunts/{{target}}'}

hooks:
  decoders/chronicle_dashboard_chart: decode_chart
  update_encoder/chronicle_dashboard_chart_edit_mask: encode_chart_edit
  pre_update/chronicle_dashboard_chart_dashboard_query: send_query_etag
  pre_delete/chronicle_dashboard_chart: name_removed_chart
  pre_delete/chronicle_data_table: force_by_policy
  pre_delete/chronicle_rule: force_by_policy
  post_create/chronicle_retrohunt_id: note_retrohunt
  chronicleRuleDeploymentNilRunFrequencyDiffSuppressFunc: keep_when_unset
  custom_create/chronicle_rule_deployment: adopt_deployment
  pre_update/chronicle_rule_deployment: keep_run_frequency
  chronicleRuleTextDiffSuppress: same_rule_text
  custom_flatten/chronicle_rule_deployment_schedule_customizations: read_schedule
  encoders/chronicle_watchlist: remove_json(["watchlistId"])
  pre_delete/chronicle_environment: refuse_while("deletion_protection")
  pre_create/chronicle_feed_service_account: note_feed_account
  post_create/chronicle_feed_generate_secret: generate_feed_secret
  encoders/chronicle_feed_update: leave_unchanged_name
  post_update/chronicle_feed_state: switch_feed
  custom_flatten/chronicle_parser_version_info: read_parser_version

resources:
  DashboardChart:
    untestable: Methods of the dashboard write a chart, which is then read at a URL of its own.
    samples:
      nativeDashboard: projects/{{project}}/locations/us/instances/shop/nativeDashboards/sales
      location: us
      instance: shop
    mock:
      create: POST projects/{{project}}/locations/{{location}}/instances/{{instance}}/nativeDashboards/{{dashboard}}:addChart
      sets:
        dashboardChart:
          name: projects/{{project}}/locations/{{location}}/instances/{{instance}}/dashboardCharts/{{chart_id}}
          chartDatasource:
            dashboardQuery: projects/{{project}}/locations/{{location}}/instances/{{instance}}/dashboardQueries/1
      replies:
        - {request: 'GET {{parent}}/dashboardQueries/{{query}}', body: {etag: etag-1}}
  RuleDeployment:
    mock: {exists: true}
  Feed:
    mock:
      replies:
        - request: GET projects/{{project}}/locations/{{location}}/instances/{{instance}}/feedServiceAccounts:fetchServiceAccountForCustomer
          body: {name: feedServiceAccounts/reader@example.com}
        - {request: 'POST projects/{{project}}/locations/{{location}}/instances/{{instance}}/feeds/{{feed}}:enable'}

releases:
  d57784406a:
    hooks:
      chronicleRuleDeploymentNilRunFrequencyDiffSuppressFunc: same_run_frequency
      custom_create/chronicle_rule_deployment: adopt_scheduled_deployment
      pre_update/chronicle_rule_deployment: mask_schedule_as_frequency
    resources:
      RuleDeployment:
        # The mock does not write the schedule under the mask of the frequency.
        samples: {scheduleCustomizations: []}
