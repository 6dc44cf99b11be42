//! Short ways to read and edit JSON, and the way between JSON and values.

use serde_json::{Map, Value as Json};

use super::Value;
use super::path::{self, steps};

/// Access to JSON by dotted paths such as `spec.ports.0.name`. The empty path is the value itself.
pub trait JsonPath {
    /// The value at a path, or null.
    fn at(&self, path: &str) -> &Json;

    /// The value at a path, to edit.
    fn at_mut(&mut self, path: &str) -> Option<&mut Json>;

    /// Puts a value at a path. What is missing on the way, or cannot hold the next step, becomes an object.
    fn set(&mut self, path: &str, value: impl Into<Json>);

    /// Takes the field or item at a path away, and gives it, or null.
    fn remove(&mut self, path: &str) -> Json;

    /// Whether it is null, false, zero or of length zero.
    fn is_empty(&self) -> bool;

    /// The text at a path, or `""`.
    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    /// The items of the array at a path, or none.
    fn items(&self, path: &str) -> &[Json] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    /// The items of the array at a path, to edit, or none.
    fn items_mut(&mut self, path: &str) -> &mut [Json] {
        self.at_mut(path)
            .and_then(Json::as_array_mut)
            .map_or(&mut [], Vec::as_mut_slice)
    }

    /// Moves what is at `from`, if anything, to `to`. With an empty `from` this wraps the whole
    /// value, and with an empty `to` it unwraps a part.
    fn move_to(&mut self, from: &str, to: &str) {
        let value = self.remove(from);
        if !value.is_null() {
            self.set(to, value);
        }
    }
}

/// The index that `step` names in `json`, if that is an array with such an item.
fn index(json: &Json, step: &str) -> Option<usize> {
    let length = json.as_array()?.len();
    path::index(step).filter(|index| *index < length)
}

impl JsonPath for Json {
    fn at(&self, path: &str) -> &Json {
        steps(path).fold(self, |json, step| match index(json, step) {
            Some(index) => &json[index],
            None => &json[step],
        })
    }

    fn at_mut(&mut self, path: &str) -> Option<&mut Json> {
        steps(path).try_fold(self, |json, step| match index(json, step) {
            Some(index) => json.get_mut(index),
            None => json.get_mut(step),
        })
    }

    fn set(&mut self, path: &str, value: impl Into<Json>) {
        let place = steps(path).fold(self, |json, step| {
            if let Some(index) = index(json, step) {
                return &mut json[index];
            }
            if !json.is_object() {
                *json = Json::Object(Map::new());
            }
            &mut json[step]
        });
        *place = value.into();
    }

    fn remove(&mut self, path: &str) -> Json {
        if path.is_empty() {
            return self.take();
        }
        let (parent, last) = path::split_last(path);
        let removed = self
            .at_mut(parent)
            .and_then(|parent| match (index(parent, last), parent) {
                (Some(index), Json::Array(items)) => Some(items.remove(index)),
                (_, Json::Object(fields)) => fields.remove(last),
                _ => None,
            });
        removed.unwrap_or_default()
    }

    fn is_empty(&self) -> bool {
        match self {
            Json::Null => true,
            Json::Bool(flag) => !flag,
            Json::Number(number) => number.as_f64() == Some(0.0),
            Json::String(text) => text.is_empty(),
            Json::Array(items) => items.is_empty(),
            Json::Object(fields) => fields.is_empty(),
        }
    }
}

/// A Terraform value as JSON of the same shape and names.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Null | Value::Unknown => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::BigInt(digits) => digits.parse().map_or(Json::Null, Json::Number),
        // `2`, not `2.0`, which a field that is really an integer would refuse.
        Value::Float(number) => whole(*number).map_or_else(|| (*number).into(), Json::from),
        Value::String(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.as_str(), to_json(value)))
            .collect(),
    }
}

/// JSON as a Terraform value of the same shape and names.
pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => Value::whole_number(number.as_str())
            .or_else(|| number.as_f64().map(Value::Float))
            .unwrap_or_default(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(fields) => Value::map(fields.iter().map(|(key, json)| (key, from_json(json)))),
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        from_json(&json)
    }
}

/// The number as an integer, if it is one and fits.
fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
}
