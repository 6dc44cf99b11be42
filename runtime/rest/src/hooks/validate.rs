//! Checks on configured values. Their messages show no text that the user wrote, which may be sensitive.

use crate::hook::prelude::*;

/// The text must match a pattern in Go's (RE2) syntax, anywhere unless the pattern is anchored.
#[hook]
pub fn matches_regex(value: &Value, pattern: &str) -> Result<()> {
    ensure!(
        crate::regex(pattern)?.is_match(&value.to_text()),
        "the value must match {pattern}"
    );
    Ok(())
}

/// The integer must lie from `min` to `max`.
#[hook]
pub fn int_between(value: &Value, min: i64, max: i64) -> Result<()> {
    ensure!(
        (min..=max).contains(&value.as_int()),
        "the value must be from {min} to {max}"
    );
    Ok(())
}

/// The integer must be `min` or more.
#[hook]
pub fn int_at_least(value: &Value, min: i64) -> Result<()> {
    ensure!(value.as_int() >= min, "the value must be at least {min}");
    Ok(())
}

/// The integer must be `max` or less.
#[hook]
pub fn int_at_most(value: &Value, max: i64) -> Result<()> {
    ensure!(value.as_int() <= max, "the value must be at most {max}");
    Ok(())
}

/// The integer must be one of `allowed`.
#[hook]
pub fn int_in_slice(value: &Value, allowed: &[i64]) -> Result<()> {
    ensure!(
        allowed.contains(&value.as_int()),
        "the value must be one of {allowed:?}"
    );
    Ok(())
}

/// The number must lie from `min` to `max`.
#[hook]
pub fn float_between(value: &Value, min: f64, max: f64) -> Result<()> {
    ensure!(
        (min..=max).contains(&value.as_float()),
        "the value must be from {min} to {max}"
    );
    Ok(())
}

/// The number must be `min` or more.
#[hook]
pub fn float_at_least(value: &Value, min: f64) -> Result<()> {
    ensure!(
        (min..).contains(&value.as_float()),
        "the value must be at least {min}"
    );
    Ok(())
}

/// The number must be `max` or less.
#[hook]
pub fn float_at_most(value: &Value, max: f64) -> Result<()> {
    ensure!(
        (..=max).contains(&value.as_float()),
        "the value must be at most {max}"
    );
    Ok(())
}

/// The number must be one of `allowed`.
#[hook]
pub fn float_in_slice(value: &Value, allowed: &[f64]) -> Result<()> {
    ensure!(
        allowed.contains(&value.as_float()),
        "the value must be one of {allowed:?}"
    );
    Ok(())
}

/// The number must be none of `excluded`, such as the bounds of a range that leaves them out.
#[hook]
pub fn float_not_in_slice(value: &Value, excluded: &[f64]) -> Result<()> {
    ensure!(
        !excluded.contains(&value.as_float()),
        "the value must be none of {excluded:?}"
    );
    Ok(())
}

/// The text must have from `min` to `max` characters.
#[hook]
pub fn string_len_between(value: &Value, min: i64, max: i64) -> Result<()> {
    let length = i64::try_from(value.as_str().chars().count())?;
    ensure!(
        (min..=max).contains(&length),
        "the value must have from {min} to {max} characters, not {length}"
    );
    Ok(())
}

/// The text must be JSON, or empty.
#[hook]
pub fn string_is_json(value: &Value) -> Result<()> {
    if !value.is_empty() {
        serde_json::from_str::<Json>(value.as_str()).context("the value must be JSON")?;
    }
    Ok(())
}
