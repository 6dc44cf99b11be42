# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ServiceAccountKey
legacy_name: google_service_account_key
description: A key pair with which a program outside Google Cloud acts as a service account.
references:
  api: https://cloud.google.com/iam/docs/reference/rest/v1/projects.serviceAccounts.keys
docs:
  warning: The private key is kept in Terraform's state, unless you bring your own with `public_key_data`.
base_url: projects/-/serviceAccounts/{{service_account_id}}/keys
self_link: '{{name}}'
immutable: true
exclude_import: true
exclude_identity_generation: true
timeouts: {only: [], insert_minutes: 4}
async:
  type: PollAsync
  actions: [create]
  check_response_func_existence: poll_check_for_existence
# The API answers 403 for the key of an account that is gone.
read_error_transform: error_is(403)
custom_diff: plan_deletion_policy("DELETE")
custom_code:
  custom_create: create_key
  pre_create: choose_key_request
  post_create: take_key
  pre_read: set_query("publicKeyType", "{{public_key_type}}")
  custom_delete: delete_key
data_source:
  required: [name]
  optional: [public_key_type]
  omit: [service_account_id, private_key_type, public_key_data, keepers, private_key, valid_after, valid_before, deletion_policy]
  fields:
    - name: name
      description: The key's whole name.
      required: true
      validation: {regex: 'projects/[-a-z0-9.:]+/serviceAccounts/.+/keys/.+'}
  sample: {name: '{{%name}}'}
examples:
  - name: service_account_key
mock:
  # The last segment is `keys`, or `keys:upload`.
  create: POST projects/{{project}}/serviceAccounts/{{account}}/{{method}}
parameters:
  - name: serviceAccountId
    description: The account, by its whole name, by its address, or by its id in the provider's project.
    required: true
    url_param_only: true
    sample: [robot@mock-project.iam.gserviceaccount.com, helper]
properties:
  - name: keyAlgorithm
    description: How the key is made. `KEY_ALG_RSA_2048`, `KEY_ALG_RSA_1024` or `KEY_ALG_UNSPECIFIED`.
    default_value: KEY_ALG_RSA_2048
    server_default: KEY_ALG_RSA_2048
    validation: {function: 'string_in_slice(["KEY_ALG_RSA_2048", "KEY_ALG_RSA_1024", "KEY_ALG_UNSPECIFIED"], false)'}
  - name: privateKeyType
    description: The form of `private_key`. `TYPE_GOOGLE_CREDENTIALS_FILE`, `TYPE_PKCS12_FILE` or `TYPE_UNSPECIFIED`.
    default_value: TYPE_GOOGLE_CREDENTIALS_FILE
    ignore_read: true
    validation: {function: 'string_in_slice(["TYPE_GOOGLE_CREDENTIALS_FILE", "TYPE_PKCS12_FILE", "TYPE_UNSPECIFIED"], false)'}
  - name: publicKeyType
    description: The form of `public_key`. `TYPE_X509_PEM_FILE`, `TYPE_RAW_PUBLIC_KEY` or `TYPE_NONE`.
    default_value: TYPE_X509_PEM_FILE
    client_side: true
    immutable: true
    validation: {function: 'string_in_slice(["TYPE_X509_PEM_FILE", "TYPE_RAW_PUBLIC_KEY", "TYPE_NONE"], false)'}
    sample: [TYPE_X509_PEM_FILE, TYPE_RAW_PUBLIC_KEY]
  - name: publicKeyData
    description: Your own public key, as an X.509 certificate in PEM and then in base64. Google then makes no key pair.
    client_side: true
    immutable: true
    conflicts: [key_algorithm, private_key_type]
  - name: keepers
    type: KeyValuePairs
    description: Any values. A change to them replaces the key, which is how to rotate it.
    client_side: true
    immutable: true
    sample: [{round: first}, {round: second}]
  - name: name
    description: The key's whole name.
    output: true
  - name: publicKey
    api_name: publicKeyData
    description: The public key, in base64.
    output: true
  - name: privateKey
    api_name: privateKeyData
    description: The private key, in base64. Only the create gives it.
    output: true
    sensitive: true
    shown_once: true
  - name: validAfter
    api_name: validAfterTime
    type: Time
    description: When the key begins to work.
    output: true
    shown_once: true
  - name: validBefore
    api_name: validBeforeTime
    type: Time
    description: When the key expires.
    output: true
    shown_once: true
