//! Google Cloud settings, credentials, labels, operations and IAM for tfsmith providers.
