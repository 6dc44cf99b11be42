# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  template:
field:
  type: NestedObject
  immutable: $(template)
  send_empty_value: true
  allow_empty_object: true
  custom_flatten: keep_state
  properties:
    - name: rawKey
      description: A 256-bit key in base64.
      sensitive: true
      immutable: true
    - name: rsaEncryptedKey
      description: Such a key, wrapped with Google's RSA certificate, in base64.
      sensitive: true
      immutable: true
    - name: kmsKeySelfLink
      when: $(template)
      api_name: kmsKeyName
      description: A key in Cloud KMS.
      immutable: true
    - name: kmsKeySelfLink
      unless: $(template)
      api_name: kmsKeyName
      description: A key in Cloud KMS.
      default_from_api: true
      immutable: true
      diff_suppress_func: same_key_in_any_version
    - name: kmsKeyServiceAccount
      description: The service account that uses the KMS key. By default Compute Engine's service agent.
      immutable: true
    - name: sha256
      unless: $(template)
      description: The SHA-256 hash of a supplied key, in base64.
      output: true
