//! Dotted paths into Terraform values.

use tfsmith_model::{Value, path};

/// The value at a path that has all its indexes, or null.
pub(crate) fn get<'a>(value: &'a Value, path: &str) -> &'a Value {
    path::steps(path).fold(value, |value, step| match (value, path::index(step)) {
        (Value::List(_), Some(index)) => value.item(index),
        _ => value.field(step),
    })
}

/// Replaces the value at a path, if there is one.
pub(crate) fn set(value: &mut Value, path: &str, new: Value) {
    let place = path::steps(path).try_fold(value, |value, step| match value {
        Value::List(items) => items.get_mut(path::index(step)?),
        Value::Map(entries) => entries.get_mut(step),
        _ => None,
    });
    if let Some(place) = place {
        *place = new;
    }
}

/// A copy with another value at a path.
pub(crate) fn with(value: &Value, path: &str, new: Value) -> Value {
    let mut copy = value.clone();
    set(&mut copy, path, new);
    copy
}

/// A copy of an object with each attribute for which another has a value.
pub(crate) fn overlaid(object: &Value, other: &Value) -> Value {
    let mut copy = object.clone();
    for (name, value) in other.entries().iter().filter(|(_, own)| !own.is_null()) {
        copy.put(name, value.clone());
    }
    copy
}

/// Each part that is not null, with its path, and outer ones first.
pub(crate) fn parts(value: &Value) -> Vec<(String, &Value)> {
    let mut found = vec![(String::new(), value)];
    let mut next = 0;
    while let Some((above, value)) = found.get(next).cloned() {
        let inner = match value {
            Value::List(items) => Vec::from_iter((0..).map(|n: usize| n.to_string()).zip(items)),
            Value::Map(entries) => entries
                .iter()
                .map(|(key, own)| (key.clone(), own))
                .collect(),
            _ => Vec::new(),
        };
        let inner = inner.into_iter().filter(|(_, own)| !own.is_null());
        found.extend(inner.map(|(step, own)| (path::join(&above, &step), own)));
        next += 1;
    }
    found.split_off(1)
}

/// The value that a placeholder such as `spec.0.name` stands for, be its block a list or an object.
pub(crate) fn of_placeholder<'v>(state: &'v Value, name: &str) -> &'v Value {
    path::steps(name).fold(state, |value, step| match (value, path::index(step)) {
        (Value::List(_), Some(index)) => value.item(index),
        (_, Some(0)) => value,
        _ => value.field(step),
    })
}
