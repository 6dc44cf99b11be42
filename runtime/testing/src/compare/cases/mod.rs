//! The cases of a search.

mod field;
mod whole;

pub(super) use field::of_field;
pub(super) use whole::{Configurations, failures};

use super::step::Step;

pub(super) type Case = Vec<Step>;
