//! Hooks that suit any platform.

mod before;
mod body;
mod compare;
mod equivalence;
mod failure;
mod field;
mod format;
mod import;
mod plan;
mod poll;
mod validate;

pub use before::*;
pub use body::*;
pub use compare::*;
pub use equivalence::*;
pub use failure::*;
pub use field::*;
pub use format::*;
pub use import::*;
pub use plan::*;
pub use poll::*;
pub use validate::*;
