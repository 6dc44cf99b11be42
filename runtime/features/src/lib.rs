//! This crate is its manifest.
//!
//! Cargo compiles a crate, and all above it, once for each set of features. One that only the tests
//! or one platform turn on would have `test` after `build` compile the whole runtime again.
