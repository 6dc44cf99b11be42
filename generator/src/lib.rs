//! The tfsmith compiler, which turns YAML definitions of a REST API into a Terraform provider.
//!
//! This library exists for the `tfsmith` binary, and its command line is the only interface.
//! The stages are `read`, `load`, `resolve`, `emit` and `write`; see `docs/architecture.md`.

mod cli;
mod definition;
mod diagnostic;
mod diff;
mod embedded;
mod emit;
mod import;
mod ir;
mod load;
mod read;
mod resolve;
mod write;
mod yaml;

// `pub mod model`, from `runtime/model`.
include!(concat!(env!("OUT_DIR"), "/model.rs"));

pub use cli::run;
