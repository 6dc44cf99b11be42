//! Terraform's plugin protocol, from both sides.
//!
//! A [`Provider`] is whatever answers Terraform's calls. [`serve`] makes a plugin process of one,
//! and [`Client`] makes one of a plugin process. Neither changes a value on its way.
//! A served provider may have a fallback: another binary, which gets the calls that are not its own.

mod attached;
mod call;
mod diagnostic;
mod fallback;
mod locks;
mod msgpack;
mod provider;
mod schema;
mod stack;
mod start;
#[cfg(test)]
mod tests;
mod transport;
mod wire;

use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use attached::known_at_build;
pub use call::{
    Applied, Apply, Capabilities, Configure, Import, Imported, Instance, Lease, List, Listed,
    Metadata, Move, Opened, Plan, Planned, Read, ReadData, Stored, Validate,
};
pub use diagnostic::{Diagnostic, Outcome, Path, Severity, Step};
pub use locks::{Claim, Lock, Locks};
pub use provider::{Emit, Provider};
pub use schema::{
    Attribute, Block, Docs, IdentityAttribute, IdentitySchema, NestedAttributes, NestedBlock,
    Nesting, Schema, Subject,
};
pub use stack::BYTES as STACK_BYTES;
pub use wire::Client;

/// Serves Terraform until it ends the process. Return the result from `main`.
///
/// Started by `tfsmith build`, it writes a copy of this program that holds its schemas or has a fallback.
pub fn serve(provider: Arc<dyn Provider>) -> ExitCode {
    stack::run(|| start::run(provider)).unwrap_or_else(|error| {
        println!("The provider cannot start a thread: {error}");
        ExitCode::FAILURE
    })
}

/// No mutex here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
