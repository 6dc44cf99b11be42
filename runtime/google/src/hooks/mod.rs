//! The hooks that many Google products share.

mod billing;
mod clock;
mod common;
mod hosts;
mod labels;
mod location;
mod names;
mod operation;
mod paging;
mod payload;
mod principals;
mod references;
mod unique;

pub use billing::*;
pub use clock::*;
pub use common::*;
pub use hosts::*;
pub use labels::*;
pub use location::*;
pub use names::*;
pub use operation::*;
pub use paging::*;
pub use payload::*;
pub use principals::*;
pub use references::*;
pub use unique::*;
