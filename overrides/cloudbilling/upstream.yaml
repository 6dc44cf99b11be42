# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Billing.
hooks:
  encoders/billing_project_info: encode_account
  decoders/billing_project_info: decode_account
