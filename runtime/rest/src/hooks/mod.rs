//! Hooks that suit any platform.

mod before;
mod block;
mod body;
mod case;
mod compare;
mod equivalence;
mod failure;
mod field;
mod format;
mod import;
mod order;
mod plan;
mod poll;
mod upgrade;
mod validate;

pub use before::*;
pub use block::*;
pub use body::*;
pub use case::*;
pub use compare::*;
pub use equivalence::*;
pub use failure::*;
pub use field::*;
pub use format::*;
pub use import::*;
pub use order::*;
pub use plan::*;
pub use poll::*;
pub use upgrade::*;
pub use validate::*;
