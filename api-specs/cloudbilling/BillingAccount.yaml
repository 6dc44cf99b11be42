# yaml-language-server: $schema=../../docs/definitions.schema.json
name: BillingAccount
legacy_name: google_billing_account
description: A billing account, found by its id or its name.
data_source_only: true
base_url: billingAccounts
self_link: billingAccounts/{{billing_account}}
data_source:
  required: []
  optional: [billing_account, lookup_projects]
  optional_computed: [display_name, open]
  exactly_one_of: [billing_account, display_name]
  unread: [project_ids]
  custom_read: look_up_billing_account
mock:
  replies:
    - request: GET billingAccounts/{{billing_account}}/projects
      body: {projectBillingInfo: [{projectId: mock-project}]}
    - request: GET billingAccounts
      body:
        billingAccounts:
          - {name: billingAccounts/000000-000000-00000A, displayName: Main account, open: true, currencyCode: EUR}
          - {name: billingAccounts/000000-000000-00000B, displayName: Old account, currencyCode: EUR}
parameters:
  - name: billingAccount
    description: The account's id, alone or after `billingAccounts/`.
    url_param_only: true
  - name: lookupProjects
    type: Boolean
    description: Whether to find `project_ids`, which takes a further permission.
    default_value: true
    url_param_only: true
properties:
  - name: displayName
    description: The account's name for people, which no other may have.
    sample: Main account
  - name: open
    type: Boolean
    description: Whether the account can be charged. If set, only such an account is found.
  - name: name
    description: Its whole name, `billingAccounts/{id}`.
    output: true
  - name: currencyCode
    description: The currency of its bills.
    output: true
  - name: projectIds
    type: Array
    description: The projects that it pays for.
    output: true
    is_set: true
    item_type: {type: String}
