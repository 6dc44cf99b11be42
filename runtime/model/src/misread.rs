//! Reads of a value as a type that it does not have.
//!
//! A provider answers one with that type's zero, as an apply must not fail halfway for it. Under
//! test it is a mistake to report.

use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Value;

static FORBIDDEN: AtomicBool = AtomicBool::new(false);

/// From now on, such a read panics anywhere in this process.
pub fn forbid() {
    FORBIDDEN.store(true, Ordering::Relaxed);
}

/// Null and unknown read as the zero of any type.
#[track_caller]
pub(super) fn note(value: &Value, wanted: &str) {
    if !matches!(value, Value::Null | Value::Unknown) && FORBIDDEN.load(Ordering::Relaxed) {
        let (place, found) = (Location::caller(), value.kind());
        panic!(
            "{}:{} reads {found} as {wanted}",
            place.file(),
            place.line()
        );
    }
}
