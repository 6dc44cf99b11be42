# yaml-language-server: $schema=../../docs/definitions.schema.json
operation_waiter: wait_while_api_starts
hooks:
  custom_flatten/consumer_quote_override_override_value: read_or("0")
resources:
  ConsumerQuotaOverride:
    mock:
      create: POST projects/{{project}}/services/{{service}}/consumerQuotaMetrics/{{metric}}/limits/{{limit}}/consumerOverrides
