//! The rules of validation, planning and state, as seen through `Service`.

mod apply;
mod as_attribute;
mod check;
mod order;
mod plan;
mod protocol;
mod sets;
mod spelling;
mod stored;
mod support;
mod suppress;
mod validate;
