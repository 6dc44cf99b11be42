# yaml-language-server: $schema=../../../docs/definitions.schema.json
# The parts of an attached disk's `diskEncryptionKey`, which hooks gather and spread.
parameters:
  boot:
fields:
  - name: diskEncryptionKeyRaw
    when: $(boot)
    description: The disk's own 256-bit key, in base64.
    sensitive: true
    immutable: true
    custom_flatten: keep_state
    conflicts: [boot_disk.0.disk_encryption_key_rsa, boot_disk.0.kms_key_self_link]
  - name: diskEncryptionKeyRsa
    when: $(boot)
    description: Such a key, wrapped with Google's RSA certificate, in base64.
    sensitive: true
    immutable: true
    custom_flatten: keep_state
    conflicts: [boot_disk.0.disk_encryption_key_raw, boot_disk.0.kms_key_self_link]
  - name: diskEncryptionKeyRaw
    unless: $(boot)
    description: The disk's own 256-bit key, in base64.
    sensitive: true
    custom_flatten: keep_state
  - name: diskEncryptionKeyRsa
    unless: $(boot)
    description: Such a key, wrapped with Google's RSA certificate, in base64.
    sensitive: true
    custom_flatten: keep_state
    sample: []
  - name: kmsKeySelfLink
    description: The disk's key in Cloud KMS.
    default_from_api: true
    immutable: $(boot)
    diff_suppress_func: compare_self_link_relative_paths
    custom_flatten: read_key_without_version
  - name: diskEncryptionServiceAccount
    description: The service account that uses the KMS key. By default Compute Engine's service agent.
    immutable: $(boot)
    custom_flatten: keep_state
  - name: diskEncryptionKeySha256
    description: The SHA-256 hash of a supplied key, in base64.
    output: true
