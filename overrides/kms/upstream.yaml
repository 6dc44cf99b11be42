# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  folderPrefixSuppress: same_folder
  post_create/kms_autokey_config_sleep: pause_after(10)
  pre_create/kms_autokey_config_folder: [address_folder, store_folder_number]
  pre_read/kms_autokey_config_folder: address_folder
  pre_update/kms_autokey_config_folder: address_folder
  pre_delete/kms_autokey_config_folder: address_folder
  kmsCryptoKeyRingsEquivalent: same_key_ring
  custom_delete/kms_crypto_key: retire_key
  custom_import/kms_crypto_key: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/keyRings/{{ring}}/cryptoKeys/{{name}}",
    "{{project}}/{{location}}/{{ring}}/{{name}}", "{{location}}/{{ring}}/{{name}}"],
    [("key_ring", "projects/{{project}}/locations/{{location}}/keyRings/{{ring}}"), ("name", "{{name}}")])
  decoders/kms: set_json("name", "{{name}}")
  encoders/kms_crypto_key: [schedule_rotation, default_initial_version]
  update_encoder/kms_crypto_key: schedule_rotation
  upgrade_crypto_key_v0: qualify_key_ring
  verify.OrEmpty(validateKmsCryptoKeyRotationPeriod): validate_rotation_period
  custom_delete/kms_crypto_key_version: destroy_own_version
  custom_import/kms_crypto_key_version: >-
    import_into(["{{%key}}/cryptoKeyVersions/{{version}}"],
    [("crypto_key", "{{key}}"), ("name", "{{key}}/cryptoKeyVersions/{{version}}")])
  pre_update/kms_crypto_key_version: mask_external_key
  encoders/send_nil_body: set_json_value("", "null")
  custom_import/kms_key_ring_import_job:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["{{%key_ring}}/importJobs/{{import_job_id}}"])
  # The reply is read as it is.
  decoders/noop: []
  post_create/kms_secret_ciphertext: keep_ciphertext
  post_create/sleep_1_min: pause_after(60)
resources:
  CryptoKey:
    data_source: true
    samples:
      keyRing:
        - projects/{{project}}/locations/{{region}}/keyRings/sample
        - projects/{{project}}/locations/{{region}}/keyRings/other
    mock:
      replies:
        - request: 'GET {{%key}}/cryptoKeyVersions'
          body:
            cryptoKeyVersions:
              - {name: '{{key}}/cryptoKeyVersions/1', state: DESTROYED}
              - {name: '{{key}}/cryptoKeyVersions/2', state: ENABLED}
        - {request: 'POST {{%key}}/cryptoKeyVersions/2:destroy', body: {}}
  KeyRingImportJob:
    samples:
      keyRing: projects/{{project}}/locations/{{region}}/keyRings/sample
  CryptoKeyVersion:
    samples:
      cryptoKey:
        - projects/{{project}}/locations/{{region}}/keyRings/sample/cryptoKeys/sample
        - projects/{{project}}/locations/{{region}}/keyRings/sample/cryptoKeys/other
      # Only a key that is protected through a VPC can change it.
      externalProtectionLevelOptions.ekmConnectionKeyPath: sample
    mock:
      sets: {protectionLevel: EXTERNAL}
  AutokeyConfig:
    data_source: {id_format: '{{folder}}/autokeyConfig'}
  KeyHandle:
    data_source: true
  KeyRing:
    data_source: true
