//! The rules of validation, planning and state, as seen through `Service`.

mod apply;
mod check;
mod plan;
mod sets;
mod stored;
mod support;
mod validate;
