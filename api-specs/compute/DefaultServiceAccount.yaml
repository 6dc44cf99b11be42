# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DefaultServiceAccount
description: The service account that a project's instances run as unless they name another.
data_source_only: true
bills_project: false
base_url: projects/{{project}}
self_link: projects/{{project}}
data_source:
  optional: []
  optional_computed: [project]
  custom_read: look_up_default_account
mock:
  sets: {defaultServiceAccount: 123456789012-compute@developer.gserviceaccount.com}
  replies:
    - request: GET v1/projects/-/serviceAccounts/{{email}}
      body:
        name: projects/mock-project/serviceAccounts/{{email}}
        projectId: mock-project
        email: '{{email}}'
        uniqueId: '101'
        displayName: Compute Engine default service account
properties:
  - {name: email, output: true, description: The account's address.}
  - {name: member, output: true, custom_flatten: read_account_member, description: The account as a policy names it.}
  - {name: name, output: true, description: Its whole name.}
  - {name: displayName, output: true, description: Its name for people.}
  - {name: uniqueId, output: true, description: Its number.}
