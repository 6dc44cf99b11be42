# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  # The API never returns passwords.
  custom_flatten/scan_config_auth_custom_password: keep_state
  custom_flatten/scan_config_auth_google_password: keep_state
