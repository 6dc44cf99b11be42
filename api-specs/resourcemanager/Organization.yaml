# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Organization
legacy_name: google_organization
description: An organization, found by its number or its domain.
data_source_only: true
base_url: organizations
self_link: organizations/{{organization}}
data_source:
  required: []
  optional: [organization]
  optional_computed: [domain]
  exactly_one_of: [organization, domain]
  custom_read: look_up_organization
mock:
  replies:
    - request: POST organizations:search
      body:
        organizations:
          - {name: organizations/123456789, displayName: example.com, lifecycleState: ACTIVE}
parameters:
  - name: organization
    description: The organization's number, alone or after `organizations/`.
    url_param_only: true
properties:
  - name: domain
    api_name: displayName
    description: The organization's domain.
  - name: name
    description: Its whole name, `organizations/{org_id}`.
    output: true
  - name: orgId
    api_name: name
    description: Its number.
    output: true
    custom_flatten: name_from_self_link
  - name: createTime
    api_name: creationTime
    type: Time
    description: When it was created.
    output: true
  - name: lifecycleState
    description: Whether it is `ACTIVE`, or awaits its deletion.
    output: true
  - name: owner
    type: NestedObject
    flatten_object: true
    output: true
    properties:
      - name: directoryCustomerId
        description: The id of the Google Workspace customer that owns it.
        output: true
