//! Where two states differ, as a user would see it.

use tfsmith_model::{Type, Value, path};

/// One attribute that differs.
pub(crate) struct Difference {
    pub path: String,
    pub old: Value,
    pub new: Value,
}

/// The differences outside the `ignored` paths. Null equals zero, and a set has no order.
pub(crate) fn differences(
    ty: &Type,
    old: &Value,
    new: &Value,
    ignored: &dyn Fn(&str) -> bool,
) -> Vec<Difference> {
    let counts = |path: &str, own: &Value| (own.is_unknown() || !own.is_empty()) && !ignored(path);
    let [old, new] = [old, new].map(|value| plain(ty, value, "", &counts));
    changed_parts(&old, &new)
}

/// The differences, of which one between null and zero is one. A set has no order.
pub(crate) fn exact_differences(ty: &Type, old: &Value, new: &Value) -> Vec<Difference> {
    exact_differences_outside(ty, old, new, &|_| false)
}

pub(super) fn exact_differences_outside(
    ty: &Type,
    old: &Value,
    new: &Value,
    ignored: &dyn Fn(&str) -> bool,
) -> Vec<Difference> {
    let [old, new] = [old, new].map(|value| plain(ty, value, "", &|path, _| !ignored(path)));
    changed_parts(&old, &new)
}

/// What a plan changes. Values that are only unknown for a known change are left out.
pub(crate) fn changes(
    ty: &Type,
    is_exact: bool,
    state: &Value,
    planned: &Value,
) -> Vec<Difference> {
    let mut changes = match is_exact {
        true => exact_differences(ty, state, planned),
        false => differences(ty, state, planned, &|_| false),
    };
    if changes.iter().any(|change| change.new.is_known()) {
        changes.retain(|change| change.new != Value::Unknown);
    }
    changes
}

/// The smallest parts in which two values of any type differ.
pub(crate) fn changed_parts(old: &Value, new: &Value) -> Vec<Difference> {
    let mut found = Vec::new();
    collect(old, new, "", &mut found);
    found
}

/// The value with only the attributes that count, and with its sets sorted.
fn plain(ty: &Type, value: &Value, path: &str, counts: &dyn Fn(&str, &Value) -> bool) -> Value {
    match (ty, value) {
        (Type::Object(members), _) if !value.is_unknown() => {
            Value::map(members.iter().filter_map(|(name, ty)| {
                let member = Some(value.field(name)).filter(|own| !own.is_null())?;
                let path = path::join(path, name);
                let member = plain(ty, member, &path, counts);
                counts(&path, &member).then_some((name, member))
            }))
        }
        (Type::List(item) | Type::Set(item), Value::List(items)) => {
            let path = path::join(path, "0");
            let mut items = Vec::from_iter(items.iter().map(|own| plain(item, own, &path, counts)));
            if matches!(ty, Type::Set(_)) {
                items.sort_by_cached_key(show);
            }
            Value::List(items)
        }
        (Type::Map(entry), Value::Map(entries)) if matches!(**entry, Type::Object(_)) => {
            let path = path::join(path, "0");
            Value::map(
                entries
                    .iter()
                    .map(|(key, own)| (key, plain(entry, own, &path, counts))),
            )
        }
        // The protocol carries a number as text where no float equals it.
        (Type::Number, Value::String(text)) => (Value::whole_number(text))
            .or_else(|| text.parse().ok().map(Value::Float))
            .unwrap_or_else(|| value.clone()),
        _ => value.clone(),
    }
}

fn collect(old: &Value, new: &Value, path: &str, found: &mut Vec<Difference>) {
    match (old, new) {
        (Value::Map(before), Value::Map(after)) => {
            let added = after.keys().filter(|key| !before.contains_key(*key));
            for key in before.keys().chain(added) {
                let [old, new] = [before, after].map(|side| side.get(key).unwrap_or(&Value::Null));
                collect(old, new, &path::join(path, key), found);
            }
        }
        (Value::List(before), Value::List(after)) if before.len() == after.len() => {
            for (index, (old, new)) in before.iter().zip(after).enumerate() {
                collect(old, new, &path::join(path, &index.to_string()), found);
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
pub(crate) fn show(value: &Value) -> String {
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
