//! Changes that are no real difference.

use crate::hook::prelude::*;

/// Two texts are the same if they hold the same JSON, whatever their spacing and key order.
#[hook]
pub fn same_json(change: &Change) -> bool {
    // Through `Value`, so that `1.0` equals `1`.
    let parse = |text: &Value| {
        serde_json::from_str(text.as_str())
            .ok()
            .map(|json| to_json(&from_json(&json)))
    };
    parse(change.old).is_some_and(|old| Some(old) == parse(change.new))
}
