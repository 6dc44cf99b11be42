//! Turns a schema's limits and patterns into checks that Terraform runs before any request.

use std::fmt::Display;

use regex::Regex;
use serde_json::{Number, Value as Json};

use super::records::given;
use super::schema::{Kind, Shape};
use crate::definition::vocabulary::Decode;
use crate::definition::{Field, FieldType, Validation};
use crate::diagnostic::Spanned;

type Bounds<T> = (Option<Spanned<T>>, Option<Spanned<T>>);

/// Adds the checks to a settable field. Returns what could not be checked.
pub(super) fn apply(field: &mut Field, shape: &Shape) -> Vec<String> {
    let item = shape.element().unwrap_or_default();
    let mut notes = Vec::new();
    let checked = match &field.item_type {
        Some(item_type) => {
            (field.min_size, field.max_size) = sizes(shape, &mut notes);
            field.item_validation = validation(item_type, &item, &mut notes);
            &item
        }
        None => {
            field.validation = validation(field, shape, &mut notes);
            field.sample = shape
                .example
                .clone()
                .filter(|value| field.validation.is_some() && allows(field, shape, value))
                .and_then(given);
            shape
        }
    };
    let unread = checked
        .limits
        .pattern
        .filter(|_| checked.kind == Kind::String && pattern(checked).is_none());
    notes.extend(unread.map(|pattern| {
        format!("is not checked against `{pattern}`, which Rust's regex syntax does not cover")
    }));
    notes
}

/// The fewest and the most items.
pub(super) fn sizes(shape: &Shape, notes: &mut Vec<String>) -> Bounds<u32> {
    let size = |size| count(size).filter(|&size| size > 0);
    satisfiable(
        size(shape.limits.min_items),
        size(shape.limits.max_items),
        notes,
    )
}

/// Whether a default or an example passes the field's own checks. Many in real documents do not.
pub(super) fn allows(field: &Field, shape: &Shape, value: &Json) -> bool {
    let limits = shape.limits;
    let is_in_range = |number: f64| {
        limits.minimum.is_none_or(|minimum| number >= minimum)
            && limits.maximum.is_none_or(|maximum| number <= maximum)
    };
    match (field.kind(), value) {
        (FieldType::Boolean, Json::Bool(_)) => true,
        (FieldType::Integer, Json::Number(number)) => {
            number.is_i64() && number.as_f64().is_some_and(is_in_range)
        }
        (FieldType::Double, Json::Number(number)) => number.as_f64().is_some_and(is_in_range),
        (FieldType::Enum, Json::String(text)) => field.enum_values.iter().any(|own| **own == *text),
        (FieldType::String, Json::String(text)) => {
            let lengths =
                limits.min_length.unwrap_or(0).max(1)..=limits.max_length.unwrap_or(u64::MAX);
            lengths.contains(&(text.chars().count() as u64))
                && pattern(shape).is_none_or(|pattern| pattern.is_match(text))
        }
        _ => false,
    }
}

fn pattern(shape: &Shape) -> Option<Regex> {
    Regex::new(shape.limits.pattern?).ok()
}

fn validation(field: &Field, shape: &Shape, notes: &mut Vec<String>) -> Option<Box<Validation>> {
    let mut validation = bounds(field, shape, notes);
    if field.is(FieldType::String) {
        validation.regex = pattern(shape).and_then(|pattern| given(pattern.as_str()));
    }
    (!validation.is_absent()).then(|| Box::new(validation))
}

/// The checks of a number's range, or of a text's length.
pub(super) fn bounds(field: &Field, shape: &Shape, notes: &mut Vec<String>) -> Validation {
    let limits = shape.limits;
    let mut validation = Validation::default();
    match field.kind() {
        FieldType::String => {
            (validation.min_length, validation.max_length) = satisfiable(
                count(limits.min_length).filter(|&length| length > 0),
                count(limits.max_length),
                notes,
            );
        }
        FieldType::Integer => {
            // Bounds at the ends of the type say nothing, and lose digits as floats.
            let exact = |bound: Spanned<f64>| {
                given(bound.value as i64).filter(|_| bound.abs() < 2f64.powi(53))
            };
            let (min, max) = satisfiable(
                limits.minimum.map(f64::ceil),
                limits.maximum.map(f64::floor),
                notes,
            );
            (validation.min, validation.max) = (min.and_then(exact), max.and_then(exact));
        }
        FieldType::Double => {
            let finite = |bound: Spanned<f64>| given(Number::from_f64(bound.value)?);
            let (min, max) = satisfiable(limits.minimum, limits.maximum, notes);
            (validation.min, validation.max) = (min.and_then(finite), max.and_then(finite));
        }
        _ => {}
    }
    validation
}

/// A size or a length, unless it is too large to be a limit.
fn count(count: Option<u64>) -> Option<u32> {
    count?.try_into().ok()
}

/// Bounds that no value meets are a slip in the document, so the API is left to judge.
fn satisfiable<T: PartialOrd + Display>(
    min: Option<T>,
    max: Option<T>,
    notes: &mut Vec<String>,
) -> Bounds<T> {
    match (&min, &max) {
        (Some(min), Some(max)) if min > max => {
            notes.push(format!(
                "is not checked against its limits, as nothing is at least {min} and at most {max}"
            ));
            (None, None)
        }
        _ => (min.and_then(given), max.and_then(given)),
    }
}
