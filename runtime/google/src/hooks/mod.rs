//! The hooks that many Google products share.

mod billing;
mod common;
mod labels;
mod names;
mod operation;
mod references;

pub use billing::*;
pub use common::*;
pub use labels::*;
pub use names::*;
pub use operation::*;
pub use references::*;
