//! The lifecycle engine that tfsmith resources run on.
