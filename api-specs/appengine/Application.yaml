# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Application
description: The App Engine application of a project, which its services and versions need.
references:
  api: https://cloud.google.com/appengine/docs/admin-api/reference/rest/v1/apps
docs:
  warning: >-
    An application can be neither deleted nor moved. A destroy only forgets it, and a plan that changes `location_id`
    fails. Only deleting the project removes it.
base_url: apps/{{project}}
self_link: apps/{{project}}
create_url: apps
update_verb: PATCH
update_mask: true
exclude_delete: true
id_format: '{{project}}'
import_format: ['{{project}}']
mutex: apps/{{project}}
async:
  actions: [create, update]
timeouts: {only: [create, update], insert_minutes: 4, update_minutes: 4}
exclude_identity_generation: true
bills_project: false
custom_diff: refuse_move
custom_code:
  encoder: name_application
  pre_update: add_to_mask(["authDomain", "databaseType", "servingStatus", "featureSettings.splitHealthChecks", "iap"])
examples:
  - name: application
mock:
  identity: {project: id}
parameters:
  - name: project
    description: The project that holds the application. By default, the provider's.
    url_param_only: true
    default_from_api: true
    immutable: true
    validation: {function: validate_project_id}
    sample: '{{project}}'
properties:
  - name: locationId
    description: Where the application runs and keeps its data, such as `us-central` or `europe-west3`.
    required: true
    sample: us-central
  - name: authDomain
    description: The Google Workspace domain whose users can sign in. By default, any Google account can.
    default_from_api: true
  - name: servingStatus
    type: Enum
    description: Whether the application answers requests.
    default_from_api: true
    enum_values: [UNSPECIFIED, SERVING, USER_DISABLED, SYSTEM_DISABLED]
    validation: {function: string_is_not_empty}
  - name: sslPolicy
    type: Enum
    description: Which versions of TLS and which ciphers it accepts. `MODERN` needs TLS 1.2 or later.
    default_from_api: true
    enum_values: [SSL_POLICY_UNSPECIFIED, DEFAULT, MODERN]
    validation: {function: string_is_not_empty}
  - name: databaseType
    type: Enum
    description: The mode of the project's default database. Only old applications have `CLOUD_DATASTORE`.
    default_from_api: true
    enum_values: [CLOUD_FIRESTORE, CLOUD_DATASTORE_COMPATIBILITY, CLOUD_DATASTORE]
    validation: {function: string_is_not_empty}
  - name: featureSettings
    type: NestedObject
    description: Features that hold for all its services.
    default_from_api: true
    allow_empty_object: true
    update_mask_fields: [featureSettings.splitHealthChecks]
    properties:
      - name: splitHealthChecks
        type: Boolean
        description: Whether versions have readiness and liveness checks, in place of the older single check.
        required: true
        send_empty_value: true
  - name: iap
    type: NestedObject
    description: Identity-Aware Proxy, which signs users in before their requests arrive.
    default_from_api: true
    allow_empty_object: true
    properties:
      - name: enabled
        type: Boolean
        description: Whether every request goes through it.
        default_value: false
      - name: oauth2ClientId
        description: The OAuth client with which it signs users in.
        required: true
      - name: oauth2ClientSecret
        description: That client's secret, which the API never returns.
        required: true
        sensitive: true
        input_only: true
        ignore_read: true
      - name: oauth2ClientSecretSha256
        description: The SHA-256 of the secret, in hexadecimal.
        output: true
        sensitive: true
  - name: name
    description: The application's full name, as `apps/PROJECT`.
    output: true
  - name: appId
    api_name: id
    description: The application's id, which is the project's.
    output: true
  - name: defaultHostname
    description: The host name at which it serves.
    output: true
  - name: defaultBucket
    description: The storage bucket that its code can use.
    output: true
  - name: codeBucket
    description: The storage bucket in which deployments are staged.
    output: true
  - name: gcrDomain
    description: The container registry that holds its images.
    output: true
  - name: urlDispatchRule
    api_name: dispatchRules
    type: Array
    description: The rules that send requests to its services, in order.
    output: true
    item_type:
      type: NestedObject
      properties:
        - {name: domain, description: The host names that the rule matches., output: true}
        - {name: path, description: The paths that it matches., output: true}
        - {name: service, description: The service that gets those requests., output: true}
