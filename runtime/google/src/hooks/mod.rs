//! The hooks that many Google products share.

mod billing;
mod clock;
mod common;
mod durations;
mod hosts;
mod labels;
mod lifecycle;
mod location;
mod names;
mod operation;
mod paging;
mod payload;
mod principals;
mod references;
mod status;
mod unique;

pub use billing::*;
pub use clock::*;
pub use common::*;
pub use durations::*;
pub use hosts::*;
pub use labels::*;
pub use lifecycle::*;
pub use location::*;
pub use names::*;
pub use operation::*;
pub use paging::*;
pub use payload::*;
pub use principals::*;
pub use references::*;
pub use status::*;
pub use unique::*;
