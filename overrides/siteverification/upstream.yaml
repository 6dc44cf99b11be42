# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  IsSiteVerificationRetryableError: error_mentions(400, "verification token could not be found")
