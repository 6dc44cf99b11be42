//! Where two states differ, as a user would see it.

use tfsmith_plugin::{Block, Type, Value};

/// One attribute that differs.
pub(super) struct Difference {
    pub path: String,
    pub old: Value,
    pub new: Value,
}

/// The differences outside the `ignored` paths. Null equals zero, and a set has no order.
pub(super) fn differences(
    block: Block,
    old: &Value,
    new: &Value,
    ignored: &dyn Fn(&str) -> bool,
) -> Vec<Difference> {
    let mut found = Vec::new();
    let [old, new] = [old, new].map(|value| plain(block, value, "", ignored));
    collect(&old, &new, "", &mut found);
    found
}

/// The object less what is empty or ignored, with its sets sorted.
fn plain(block: Block, object: &Value, prefix: &str, ignored: &dyn Fn(&str) -> bool) -> Value {
    let entries = block.iter().filter_map(|attribute| {
        let value = object.entries().get(attribute.name)?;
        let path = format!("{prefix}{}", attribute.name);
        if (value.is_empty() && value.is_known()) || ignored(&path) {
            return None;
        }
        let mut value = match (attribute.ty, value) {
            (Type::BlockList(block) | Type::BlockSet(block), Value::List(items)) => {
                let below = path + ".0.";
                Value::List(
                    items
                        .iter()
                        .map(|item| plain(block, item, &below, ignored))
                        .collect(),
                )
            }
            _ => value.clone(),
        };
        if let (Type::Set(_) | Type::BlockSet(_), Value::List(items)) = (attribute.ty, &mut value) {
            items.sort_by_cached_key(show);
        }
        Some((attribute.name, value))
    });
    Value::map(entries)
}

fn collect(old: &Value, new: &Value, path: &str, found: &mut Vec<Difference>) {
    let below = |step: &dyn std::fmt::Display| match path {
        "" => step.to_string(),
        _ => format!("{path}.{step}"),
    };
    match (old, new) {
        (Value::Map(before), Value::Map(after)) => {
            let added = after.keys().filter(|key| !before.contains_key(*key));
            for key in before.keys().chain(added) {
                let [old, new] = [before, after].map(|side| side.get(key).unwrap_or(&Value::Null));
                collect(old, new, &below(key), found);
            }
        }
        (Value::List(before), Value::List(after)) if before.len() == after.len() => {
            for (index, (old, new)) in before.iter().zip(after).enumerate() {
                collect(old, new, &below(&index), found);
            }
        }
        _ if old == new || (old.is_known() && new.is_known() && show(old) == show(new)) => {}
        _ => found.push(Difference {
            path: path.to_owned(),
            old: old.clone(),
            new: new.clone(),
        }),
    }
}

/// A value much as a configuration would write it, less its nulls.
pub(super) fn show(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Unknown => "(known after apply)".to_owned(),
        Value::String(text) => format!("{text:?}"),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
        Value::Map(entries) => {
            let set = entries.iter().filter(|(_, value)| !value.is_null());
            let entries = set.map(|(key, value)| format!("{key} = {}", show(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::Bool(_) | Value::Int(_) | Value::BigInt(_) | Value::Float(_) => value.to_text(),
    }
}

/// A line for each difference, with these words before its two values.
pub(super) fn listed(differences: &[Difference], old: &str, new: &str) -> String {
    let line = |difference: &Difference| {
        let (path, before, after) = (
            &difference.path,
            show(&difference.old),
            show(&difference.new),
        );
        format!("\n  `{path}`: {old} {before}, {new} {after}")
    };
    differences.iter().map(line).collect()
}
