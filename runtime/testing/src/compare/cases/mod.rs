//! The cases of a search.

mod field;
mod lookup;
mod whole;

pub(super) use field::of_field;
pub(super) use lookup::of_data_source;
pub(super) use whole::{Configurations, failures};

use super::step::Step;

pub(super) type Case = Vec<Step>;
