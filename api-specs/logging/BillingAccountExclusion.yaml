# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BillingAccountExclusion
shape: Exclusion
arguments: {parent: 'billingAccounts/{{billing_account}}', owner: billing account}
parameters:
  - name: billingAccount
    description: The billing account's id.
    url_param_only: true
    required: true
    immutable: true
