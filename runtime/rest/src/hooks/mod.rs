//! Hooks that suit any platform.

mod compare;
mod plan;
mod poll;
mod validate;

pub use compare::*;
pub use plan::*;
pub use poll::*;
pub use validate::*;
