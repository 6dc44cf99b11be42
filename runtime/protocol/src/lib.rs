//! Terraform's plugin protocol, from both sides.
//!
//! A [`Provider`] is whatever answers Terraform's calls. [`serve`] makes a plugin process of one,
//! and [`Client`] makes one of a plugin process. Neither changes a value on its way.

mod call;
mod diagnostic;
mod msgpack;
mod provider;
mod schema;
#[cfg(test)]
mod tests;
mod transport;
mod v5;

use std::process::ExitCode;
use std::sync::Arc;

pub use call::{
    Applied, Apply, Capabilities, Configure, Import, Imported, Instance, Metadata, Move, Plan,
    Planned, Read, ReadData, Stored, Validate,
};
pub use diagnostic::{Diagnostic, Outcome, Path, Severity, Step};
pub use provider::{Emit, Provider};
pub use schema::{
    Attribute, Block, Docs, IdentityAttribute, IdentitySchema, NestedBlock, Nesting, Schema,
    Subject,
};
pub use v5::Client;

/// Serves Terraform until it ends the process. Return the result from `main`.
pub fn serve(provider: Arc<dyn Provider>) -> ExitCode {
    transport::serve(v5::VERSION, Arc::new(v5::Server(provider)))
}
