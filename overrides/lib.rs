//! Every hook in this folder as one crate, for rust-analyzer, Clippy and `cargo test`.
//!
//! `build.rs` finds the files. A provider is built from copies of them, and not from this crate.

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

hook_modules!();

/// Stands in for the one at the root of a product's crate.
#[allow(dead_code)]
static SERVICE: tfsmith_rest::Service = tfsmith_rest::Service::DEFAULT;
