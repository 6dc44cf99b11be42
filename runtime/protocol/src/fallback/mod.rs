//! A provider with another binary behind it, which gets every call that is not its own.
//!
//! At build time an [`Order`] asks that binary for its schemas, decides who serves each type, and
//! appends the result to a copy of this program. When Terraform runs the copy, a [`Front`] answers
//! from what is [`Attached`], and starts the binary for the first call that needs it.

mod attached;
mod backend;
mod front;
mod gaps;
mod join;
mod order;
mod program;
mod replies;
#[cfg(test)]
mod tests;
mod values;

pub use attached::Attached;
pub use front::Front;
pub use order::Order;
