//! A mock API and a lifecycle driver for testing tfsmith providers.
