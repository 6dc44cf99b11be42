//! Hooks that any Kubernetes kind can name.

mod metadata;
mod names;
mod object;

pub use metadata::*;
pub use names::*;
pub use object::*;
