//! The hooks that many Google products share.

mod billing;
mod common;
mod labels;
mod names;
mod operation;
mod principals;
mod references;

pub use billing::*;
pub use common::*;
pub use labels::*;
pub use names::*;
pub use operation::*;
pub use principals::*;
pub use references::*;
