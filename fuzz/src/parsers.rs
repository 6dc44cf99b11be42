//! The parsers' own files, and what they import under the paths that they use.

#[path = "../../generator/src/ir/argument.rs"]
mod argument;
#[path = "../../generator/src/resolve/hooks/call.rs"]
pub mod call;
#[path = "../../runtime/plugin/src/duration.rs"]
pub mod duration;
#[path = "../../runtime/rest/src/form.rs"]
pub mod form;
#[path = "../../generator/src/resolve/names.rs"]
pub mod names;

pub mod ir {
    pub(crate) use super::argument::Argument;
}

pub mod resolve {
    pub(crate) use super::names;
}
