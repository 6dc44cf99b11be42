about: >-
  A create meets an account of its name. One that a refresh misses stands for it. The stand-in gives an object the address
  of its first read, so faults answer all reads before the one by the email address.
api:
  single: true
  fields: [displayName, description]
  defaults: {email: builder@demo-project.iam.gserviceaccount.com, projectId: demo-project, uniqueId: '1000001', etag: MDEwMjE5MjA=}
config: |
  resource "google_service_account" "builder" {
    account_id   = "builder"
    display_name = "Builder"
    # more
  }
steps:
  - apply: create
    faults: [{method: GET, path: serviceAccounts/, status: 200, times: 20}]
    replan: false
  - apply: the name is taken
    faults:
      - {method: GET, path: serviceAccounts/, status: 404, times: 20}
      - &taken {method: POST, path: serviceAccounts$, status: 409, message: The account already exists}
    fails: already exists
    replan: false
  - apply: take it over
    faults: [*taken]
    edit: {'# more': create_ignore_already_exists = true}
  - destroy: destroy
