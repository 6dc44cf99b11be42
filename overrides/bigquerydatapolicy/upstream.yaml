# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigQuery's data policies.
hooks:
  custom_flatten/bigquery_datapolicy_policy_tag_location_to_lower_case: read_policy_tag
