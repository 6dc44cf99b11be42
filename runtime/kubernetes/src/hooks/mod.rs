//! Hooks that any Kubernetes kind can name.

mod apply;
mod metadata;
mod names;
mod object;
mod scalars;
mod string_data;
mod waits;

pub use apply::*;
pub use metadata::*;
pub use names::*;
pub use object::*;
pub use scalars::*;
pub use string_data::*;
pub use waits::*;
