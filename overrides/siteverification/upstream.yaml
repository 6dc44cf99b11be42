hooks:
  IsSiteVerificationRetryableError: error_mentions(400, "verification token could not be found")
