//! What definitions resolve to.
