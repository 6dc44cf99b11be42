//! The hooks that many Google products share.

mod billing;
mod common;
mod labels;
mod operation;
mod references;

pub use billing::*;
pub use common::*;
pub use labels::*;
pub use operation::*;
pub use references::*;
