//! Dotted paths into JSON objects.

use serde_json::{Map, Value as Json};
use tfsmith_model::path;

/// The value at a path, unless it is null. A number picks an item of an array.
pub(crate) fn get<'a>(json: &'a Json, path: &str) -> Option<&'a Json> {
    let step = |json: &'a Json, key: &str| match json {
        Json::Array(items) => items.get(path::index(key)?),
        _ => json.get(key),
    };
    (path::steps(path).try_fold(json, step)).filter(|value| !value.is_null())
}

/// Sets the value below `keys`, making objects on the way, or with `None` removes it.
pub(crate) fn set<K: AsRef<str>>(json: &mut Json, keys: &[K], value: Option<Json>) {
    let Some((key, rest)) = keys.split_first() else {
        *json = value.unwrap_or_default();
        return;
    };
    let key = key.as_ref();
    if let Some(item) = path::index(key).and_then(|index| json.get_mut(index)) {
        return set(item, rest, value);
    }
    if value.is_some() && !json.is_object() {
        *json = Map::new().into();
    }
    let Json::Object(entries) = json else { return };
    if value.is_none() && rest.is_empty() {
        entries.remove(key);
    } else if value.is_some() || entries.contains_key(key) {
        set(entries.entry(key).or_insert(Json::Null), rest, value);
    }
}

pub(crate) fn keys(path: &str) -> Vec<&str> {
    path::steps(path).collect()
}

/// A primitive as it would stand in a URL.
pub(crate) fn text(json: &Json) -> Option<String> {
    match json {
        Json::String(text) => Some(text.clone()),
        Json::Number(_) | Json::Bool(_) => Some(json.to_string()),
        _ => None,
    }
}

/// As a literal of Terraform's language, in which no text starts a template.
pub(crate) fn hcl_literal(json: &Json) -> String {
    json.to_string().replace("${", "$${").replace("%{", "%%{")
}

/// Reverses each array in it, however deep.
pub(crate) fn reverse(json: &mut Json) {
    match json {
        Json::Array(items) => {
            items.reverse();
            items.iter_mut().for_each(reverse);
        }
        Json::Object(entries) => entries.values_mut().for_each(reverse),
        _ => {}
    }
}

/// Whether it is null, false, zero, or of length zero.
pub(crate) fn is_zero(json: &Json) -> bool {
    match json {
        Json::Null => true,
        Json::Bool(flag) => !flag,
        Json::Number(number) => number.as_f64() == Some(0.0),
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.is_empty(),
    }
}
