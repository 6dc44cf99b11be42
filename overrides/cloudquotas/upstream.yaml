# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Quotas.
hooks:
  QuotaPreferredValueDiffSuppress: empty_or_default_string_suppress("0")
  custom_expand/cloudquotas_quota_preference_trace_id: send_nothing
  custom_flatten/cloudquotas_quota_preference_annotations: keep_state
