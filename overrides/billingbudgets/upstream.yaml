# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Billing's budgets.
hooks:
  checkValAndDefaultStringSuppress: default_unless_set
  custom_expand/billing_budget_budget_filter_labels: send_label_filter
  custom_flatten/billing_budget_budget_filter_labels: read_label_filter

resources:
  Budget:
    # A bare name does not say which billing account it is in.
    faulty_imports: ['{{name}}']
