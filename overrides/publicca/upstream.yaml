# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/publicca_b64url_mac_key: read_unpadded
  custom_flatten/publicca_mac_key: read_mac_key
  post_create/public_ca_external_account_key: keep_key
