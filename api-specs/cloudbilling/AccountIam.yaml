# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AccountIam
legacy_name: google_billing_account
description: The IAM policy of a billing account.
exclude_resource: true
iam_policy:
  base_url: billingAccounts/{{billing_account_id}}
  parent_resource_attribute: billing_account_id
  method_name_separator: ':'
  verbatim: true
  import_format:
    - '{{billing_account_id}}'
  id_format: '{{billing_account_id}}'
