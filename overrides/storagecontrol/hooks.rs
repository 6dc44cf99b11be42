//! Filters of Storage Intelligence.

use tfsmith_rest::hook::prelude::*;

/// The API drops a filter, or a part of one, that lists nothing.
#[hook]
pub fn ignore_empty_filter(change: &Change) -> bool {
    change.kind == ChangeKind::Length
        && change.old.is_empty()
        && lists_nothing(change.proposed.at(change.path))
}

fn lists_nothing(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(lists_nothing),
        Value::Map(entries) => entries.values().all(lists_nothing),
        other => other.is_null(),
    }
}
