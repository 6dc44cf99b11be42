//! The bounds that a schema puts on its values.

use serde_json::Value as Json;

use super::kind::Kind;
use crate::import::document::Item;

/// Inclusive bounds on a value.
#[derive(Clone, Copy, Default)]
pub(in crate::import) struct Limits<'d> {
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub min_items: Option<u64>,
    pub max_items: Option<u64>,
    pub pattern: Option<&'d str>,
    pub unique: bool,
}

impl<'d> Limits<'d> {
    pub(super) fn of(item: Item<'d>, kind: Kind) -> Self {
        let number = |key| {
            item.get(key)
                .and_then(Item::scalar)
                .and_then(|value| value.as_f64())
        };
        let count = |key| u64::try_from(whole(&item.get(key)?.scalar()?)?).ok();
        // An exclusive bound is a flag in OpenAPI 3.0 and a number in 3.1. Only an integer has a next value.
        let step = if kind == Kind::Integer { 1.0 } else { 0.0 };
        let bound = |inclusive, exclusive, inwards: f64| match number(exclusive) {
            Some(bound) => Some(bound + inwards),
            None if item.flag(exclusive) => number(inclusive).map(|bound| bound + inwards),
            None => number(inclusive),
        };
        Limits {
            minimum: bound("minimum", "exclusiveMinimum", step),
            maximum: bound("maximum", "exclusiveMaximum", -step),
            min_length: count("minLength"),
            max_length: count("maxLength"),
            min_items: count("minItems"),
            max_items: count("maxItems"),
            pattern: item.text("pattern"),
            unique: item.flag("uniqueItems"),
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Limits {
            minimum: self.minimum.or(other.minimum),
            maximum: self.maximum.or(other.maximum),
            min_length: self.min_length.or(other.min_length),
            max_length: self.max_length.or(other.max_length),
            min_items: self.min_items.or(other.min_items),
            max_items: self.max_items.or(other.max_items),
            pattern: self.pattern.or(other.pattern),
            unique: self.unique || other.unique,
        }
    }
}

/// JSON has one type of number, so `40.0` and `4e1` are as whole as `40`.
pub(super) fn whole(value: &Json) -> Option<i64> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2f64.powi(53);
    (value.as_i64()).or_else(|| Some(value.as_f64().filter(is_exact)? as i64))
}
