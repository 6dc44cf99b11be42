//! The properties of namespaces and tables, of which the server owns some.

use tfsmith_rest::hook::prelude::*;

pub(super) fn drops_any(change: &Change, keys: &[&str]) -> bool {
    matches!(change.kind, ChangeKind::Entry(key) if keys.contains(&key)) && change.new.is_empty()
}

/// The properties to set, and the names of those to remove.
pub(super) fn property_edits(old: &Value, new: &Value, reserved: &[&str]) -> (Json, Json) {
    let (old, new) = (old.entries(), new.entries());
    let is_ours = |key: &str| !reserved.contains(&key);
    let updates = new.iter().filter(|(key, _)| is_ours(key));
    let removals = old
        .keys()
        .filter(|key| is_ours(key) && !new.contains_key(*key));
    (
        updates
            .map(|(key, value)| (key.clone(), to_json(value)))
            .collect(),
        removals.cloned().collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_leave_the_servers_properties_alone() {
        let old = from_json(&json!({"location": "gs://a", "gone": "1", "kept": "1"}));
        let new = from_json(&json!({"kept": "2"}));
        assert_eq!(
            property_edits(&old, &new, &["location"]),
            (json!({"kept": "2"}), json!(["gone"]))
        );
    }
}
