//! The hooks that many Google products share.

mod billing;
mod clock;
mod common;
mod hosts;
mod labels;
mod names;
mod operation;
mod principals;
mod references;

pub use billing::*;
pub use clock::*;
pub use common::*;
pub use hosts::*;
pub use labels::*;
pub use names::*;
pub use operation::*;
pub use principals::*;
pub use references::*;
