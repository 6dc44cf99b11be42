//! Reads of a value as a type that it does not have.
//!
//! A provider answers one with that type's zero, as an apply must not fail halfway for it. Under
//! test it is a mistake to report.

use std::cell::Cell;
use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Value;

static FORBIDDEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static EXCUSED: Cell<bool> = const { Cell::new(false) };
}

/// From now on, such a read panics anywhere in this process.
pub fn forbid() {
    FORBIDDEN.store(true, Ordering::Relaxed);
}

/// Runs code that is handed a value of another type than it is written for.
pub fn excuse<T>(work: impl FnOnce() -> T) -> T {
    let outer = EXCUSED.replace(true);
    let result = work();
    EXCUSED.set(outer);
    result
}

/// Null and unknown read as the zero of any type.
#[track_caller]
pub(super) fn note(value: &Value, wanted: &str) {
    let is_forbidden = FORBIDDEN.load(Ordering::Relaxed) && !EXCUSED.get();
    if is_forbidden && !matches!(value, Value::Null | Value::Unknown) {
        let (place, found) = (Location::caller(), value.kind());
        panic!(
            "{}:{} reads {found} as {wanted}",
            place.file(),
            place.line()
        );
    }
}
