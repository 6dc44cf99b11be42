//! Spellings of one value: suppressors, normalizers and set keys.

use crate::hook::prelude::*;

/// Sees no change in a difference of case.
#[hook]
pub fn case_diff_suppress(change: &Change) -> bool {
    change.old.to_text().to_uppercase() == change.new.to_text().to_uppercase()
}

/// Sees no change between an unset value and this one.
#[hook]
pub fn empty_or_default_string_suppress(change: &Change, default: &str) -> bool {
    is_unset_or(&change.old.to_text(), &change.new.to_text(), default)
}

fn is_unset_or(old: &str, new: &str, default: &str) -> bool {
    (old, new) == ("", default) || (old, new) == (default, "")
}

/// Sees no change between two spellings of a duration, such as `90s` and `1m30s`.
#[hook]
pub fn duration_diff_suppress(change: &Change) -> bool {
    let [old, new] =
        [change.old, change.new].map(|text| tfsmith_plugin::parse_duration(text.as_str()).ok());
    old.is_some() && old == new
}

/// Sees no change between no block and one that holds only zeros.
/// A block with nothing at all in it may mean something by being there.
#[hook]
pub fn empty_or_unset_block_diff_suppress(change: &Change) -> bool {
    let (whole, is_stored) = match (change.kind, change.old, change.new) {
        // A new object is sent the block, whose presence may mean something.
        (ChangeKind::Length, Value::Int(0), Value::Int(1)) if !change.prior.is_null() => {
            (change.proposed, false)
        }
        (ChangeKind::Length, Value::Int(1), Value::Int(0)) => (change.prior, true),
        _ => return false,
    };
    let blocks = whole.at(change.path);
    let values = || blocks.item(0).entries().values();
    let is_written = |value: &Value| is_stored || !matches!(value, Value::Null | Value::List(_));
    blocks.is_known() && values().all(Value::is_empty) && values().any(is_written)
}

/// Sees no change when the configuration stops setting the value.
#[hook]
pub fn keep_when_unset(change: &Change) -> bool {
    change.kind != ChangeKind::Length && change.new.is_empty()
}

/// JSON text without spacing and with its keys in order. Other text stays as it is.
#[hook]
pub fn normalize_json(value: &Value) -> Value {
    serde_json::from_str::<Json>(value.as_str())
        .map_or_else(|_| value.clone(), |json| crate::json_text(&json).into())
}

/// Identifies a set's member whatever its case.
#[hook]
pub fn case_insensitive_hash(value: &Value) -> String {
    value.as_str().to_lowercase()
}

/// Identifies a set's block by these of its attributes. Its place is that of the text `first-second-`.
#[hook]
pub fn identified_by(value: &Value, names: &[&str]) -> String {
    key_of_parts(names.iter().map(|name| value.at(name).to_text()))
}

/// A set key that is ordered as the text `first-second-`, and keeps its parts apart.
pub fn key_of_parts(parts: impl IntoIterator<Item = impl Into<String>>) -> String {
    let parts: Vec<String> = parts.into_iter().map(Into::into).collect();
    let text: String = parts.iter().flat_map(|part| [part, "-"]).collect();
    set::key_with_code(set::code(&text), &json!(parts).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unset_equals_the_default_and_nothing_else() {
        assert!(is_unset_or("", "AUTO", "AUTO") && is_unset_or("AUTO", "", "AUTO"));
        assert!(!is_unset_or("", "OFF", "AUTO") && !is_unset_or("AUTO", "OFF", "AUTO"));
    }

    #[test]
    fn json_is_compacted_and_other_text_is_kept() {
        assert_eq!(
            normalize_json(&"{ \"b\": 1,\n \"a\": [] }".into()),
            r#"{"a":[],"b":1}"#.into()
        );
        assert_eq!(normalize_json(&"{ oops".into()), "{ oops".into());
    }

    #[test]
    fn a_key_keeps_its_parts_apart() {
        let block = |a: &str, b: &str, c: &str| {
            Value::map([("a", a.into()), ("b", b.into()), ("c", c.into())])
        };
        let key = |value: Value| identified_by(&value, &["a", "b"]);
        assert_eq!(key(block("x", "y", "1")), key(block("x", "y", "2")));
        assert_ne!(key(block("xy", "", "1")), key(block("x", "y", "1")));
        assert_ne!(key(block("x-", "y", "1")), key(block("x", "-y", "1")));
        assert_eq!(set::code(&key(block("x", "y", "1"))), set::code("x-y-"));
    }

    #[test]
    fn a_new_block_is_hidden_only_from_an_update_and_only_if_known_to_be_empty() {
        let hides = |prior: Value, flag: Value| {
            let proposed = Value::map([("block", vec![Value::map([("flag", flag)])].into())]);
            let mut change = Change::at("block", &prior, &proposed);
            (change.kind, change.old, change.new) =
                (ChangeKind::Length, &Value::Int(0), &Value::Int(1));
            empty_or_unset_block_diff_suppress(&change)
        };
        let existing = || Value::from(json!({"block": []}));
        assert!(hides(existing(), false.into()));
        assert!(!hides(existing(), Value::Unknown));
        assert!(!hides(existing(), Value::Null));
        assert!(!hides(Value::Null, false.into()));
    }
}
