//! A provider with another binary behind it, which gets every call that is not its own.
//!
//! At build time an [`Order`] asks that binary for its schemas, decides who serves each type, and
//! appends the result to a copy of this program. When Terraform runs the copy, a [`Front`] routes
//! each call by that [`Record`], and starts the binary for the first that needs it.

mod backend;
mod front;
mod gaps;
mod join;
mod order;
mod program;
mod record;
mod replies;
#[cfg(test)]
mod tests;
mod values;

pub use front::Front;
pub use order::Order;
pub use record::Record;
