about: A service account's life, with reads that lag behind its create.
api:
  single: true
  fields: [displayName, description]
  defaults: {email: builder@demo-project.iam.gserviceaccount.com, projectId: demo-project, uniqueId: '1000001', etag: MDEwMjE5MjA=}
config: |
  resource "google_service_account" "builder" {
    account_id      = "builder"
    display_name    = "Builder"
    deletion_policy = "PREVENT"
  }
steps:
  - {plan: too short an id, edit: {'= "builder"': '= "bob"'}, fails: account_id}
  - apply: create, where the first reads miss
    faults: [{method: GET, path: serviceAccounts/, status: 404, times: 2}]
  - {apply: rename and describe, edit: {'"Builder"': "\"Release builder\"\n  description = \"Ships releases\""}}
  - {apply: disable, edit: {'deletion_policy': "disabled = true\n  deletion_policy"}, replan: false}
  - apply: enable
    drift: [{path: '1000001', patch: {disabled: true}}]
    edit: {'disabled = true': 'disabled = false'}
    replan: false
  - plan: nothing to do
    drift: [{path: '1000001', patch: {disabled: false}}]
  - {plan: another id replaces it, edit: {'= "builder"': '= "shipper"'}}
  - import: google_service_account.builder
  - {destroy: prevented, fails: deletion_policy}
  - {apply: allow the destroy, edit: {PREVENT: DELETE}}
  - destroy: destroy
