//! What a server does with a body, field by field.

use serde_json::{Map, Value as Json, json};

use super::call::{Answer, Refusal};
use crate::api::{Container, Field, Fields, Type};
use crate::json;

impl Field {
    /// The values of its type that `json` holds: itself, or its items.
    fn elements<'a>(&self, json: &'a Json) -> Vec<&'a Json> {
        match (self.container, json) {
            (Some(Container::Array), Json::Array(items)) => items.iter().collect(),
            (Some(Container::Map), Json::Object(entries)) => entries.values().collect(),
            _ => vec![json],
        }
    }

    fn elements_mut<'a>(&self, json: &'a mut Json) -> Vec<&'a mut Json> {
        match (self.container, json) {
            (Some(Container::Array), Json::Array(items)) => items.iter_mut().collect(),
            (Some(Container::Map), Json::Object(entries)) => entries.values_mut().collect(),
            (_, json) => vec![json],
        }
    }

    fn has_fields(&self) -> bool {
        self.ty == Type::Object && !self.opaque
    }

    fn admits(&self, json: &Json) -> bool {
        let text = json.as_str();
        match self.ty {
            Type::String | Type::Time => text.is_some_and(|text| {
                text.is_empty() || self.values.is_empty() || self.values.iter().any(|v| v == text)
            }),
            Type::Integer | Type::Int64 => {
                json.is_i64() || json.is_u64() || text.is_some_and(|t| t.parse::<i64>().is_ok())
            }
            Type::Number => json.is_number(),
            Type::Boolean => json.is_boolean(),
            Type::Object => json.is_object(),
            Type::Any => true,
        }
    }

    /// Some value of its type.
    fn invent(&self, name: &str) -> Json {
        let meaningful = |value: &&String| !value.to_uppercase().ends_with("UNSPECIFIED");
        let element = match self.ty {
            Type::String => match self.values.iter().find(meaningful) {
                Some(value) => json!(value),
                None => json!(format!("mock-{name}")),
            },
            Type::Time => json!("2024-01-02T03:04:05Z"),
            Type::Integer | Type::Int64 => json!(1),
            Type::Number => json!(1.5),
            Type::Boolean => json!(true),
            Type::Object => json!({}),
            Type::Any => json!({ "mock": name }),
        };
        match self.container {
            None => element,
            Some(Container::Array) => json!([element]),
            Some(Container::Map) => json!({ "mock": element }),
        }
    }
}

fn below(path: &str, name: &str) -> String {
    match path {
        "" => name.to_owned(),
        _ => format!("{path}.{name}"),
    }
}

/// The field at a dotted path.
pub(super) fn at<'a>(fields: &'a Fields, path: &str) -> Option<&'a Field> {
    match path.split_once('.') {
        Some((first, rest)) => at(&fields.get(first)?.fields, rest),
        None => fields.get(path),
    }
}

/// Refuses unknown fields and wrong types. What the server itself put in `stored` may come back.
pub(super) fn check_shape(fields: &Fields, body: &Json, stored: &Json, path: &str) -> Answer<()> {
    for (name, value) in body.as_object().into_iter().flatten() {
        let path = below(path, name);
        let field = match fields.get(name) {
            Some(field) if !(value.is_null() || field.opaque || field.output) => field,
            None if stored.get(name).is_none() => {
                return Err(Refusal::invalid(format!("unknown field `{path}`")));
            }
            _ => continue,
        };
        let fits = match field.container {
            Some(Container::Array) => value.is_array(),
            Some(Container::Map) => value.is_object(),
            None => true,
        };
        for element in field.elements(value) {
            if !fits || !(element.is_null() || field.admits(element)) {
                return Err(Refusal::invalid(format!("`{path}` cannot be {value}")));
            }
            if field.has_fields() {
                check_shape(&field.fields, element, &stored[name], &path)?;
            }
        }
    }
    Ok(())
}

/// Refuses an object that lacks a required field. An omitted number or boolean is its zero.
pub(super) fn check_required(fields: &Fields, body: &Json, path: &str) -> Answer<()> {
    for (name, field) in fields {
        let (value, path) = (&body[name], below(path, name));
        let has_zero = field.container.is_none()
            && matches!(
                field.ty,
                Type::Integer | Type::Int64 | Type::Number | Type::Boolean
            );
        if field.required && !field.opaque && !has_zero && (value.is_null() || value == "") {
            return Err(Refusal::invalid(format!("`{path}` is required")));
        }
        if field.has_fields() && !field.output {
            (field.elements(value).into_iter())
                .filter(|element| element.is_object())
                .try_for_each(|element| check_required(&field.fields, element, &path))?;
        }
    }
    Ok(())
}

/// Refuses a change to an immutable field. An immutable object may neither come nor go, and its
/// own fields say what may change inside it.
pub(super) fn check_immutable(fields: &Fields, old: &Json, new: &Json, path: &str) -> Answer<()> {
    for (name, field) in fields.iter().filter(|(_, field)| !field.output) {
        let (old, new, path) = (&old[name], &new[name], below(path, name));
        let count = |json: &Json| field.elements(json).len() * usize::from(!json::is_zero(json));
        let changed = match field.ty {
            Type::Object => count(old) != count(new),
            _ if json::is_zero(old) && json::is_zero(new) => false,
            _ => !same_members(&field.elements(old), &field.elements(new)),
        };
        if field.immutable && changed {
            return Err(Refusal::invalid(format!("`{path}` is immutable")));
        }
        // In longer arrays nothing tells which new item is which old one.
        if field.has_fields()
            && let ([old], [new]) = (&field.elements(old)[..], &field.elements(new)[..])
            && old.is_object()
            && new.is_object()
        {
            check_immutable(&field.fields, old, new, &path)?;
        }
    }
    Ok(())
}

fn same_members(old: &[&Json], new: &[&Json]) -> bool {
    let same =
        |a: &Json, b: &Json| a == b || json::text(a).is_some_and(|a| Some(a) == json::text(b));
    let within =
        |some: &[&Json], all: &[&Json]| some.iter().all(|a| all.iter().any(|b| same(a, b)));
    within(old, new) && within(new, old)
}

/// Drops nulls, and the outputs that a client sent back.
pub(super) fn drop_outputs(fields: &Fields, body: &mut Json) {
    let Json::Object(entries) = body else { return };
    entries.retain(|name, value| {
        let field = fields.get(name);
        if let Some(field) = field.filter(|field| field.has_fields()) {
            for element in field.elements_mut(value) {
                drop_outputs(&field.fields, element);
            }
        }
        !value.is_null() && !field.is_some_and(|field| field.output)
    });
}

/// Gives each unset output, and each unset field with a default, its value.
pub(super) fn fill(fields: &Fields, body: &mut Json, inside_output: bool) {
    let Json::Object(entries) = body else { return };
    for (name, field) in fields {
        let output = inside_output || field.output;
        let unset = (entries.get(name)).is_none_or(|value| value == "" || *value == json!([]));
        let value = match &field.default {
            _ if !unset => None,
            Some(Json::Bool(true)) if !matches!(field.ty, Type::Boolean) => {
                Some(field.invent(name))
            }
            Some(value) => Some(value.clone()),
            None => (output && !field.opaque).then(|| field.invent(name)),
        };
        entries.extend(value.map(|value| (name.clone(), value)));
        if let Some(value) = entries.get_mut(name).filter(|_| field.has_fields()) {
            for element in field.elements_mut(value) {
                fill(&field.fields, element, output);
            }
        }
    }
}

/// Turns a stored object into a reply.
pub(super) fn present(fields: &Fields, body: &mut Map<String, Json>, omit_zero: bool) {
    body.retain(|name, value| {
        let Some(field) = fields.get(name) else {
            return true;
        };
        // An object with nothing in it is still there, as a message is in protocol buffers.
        let is_message = field.container.is_none() && value.is_object();
        if field.hidden || (omit_zero && json::is_zero(value) && !is_message) {
            return false;
        }
        for element in field.elements_mut(value) {
            match element {
                Json::Object(entries) => present(&field.fields, entries, omit_zero),
                Json::Number(number) if field.ty == Type::Int64 => {
                    *element = number.to_string().into();
                }
                _ => {}
            }
        }
        true
    });
}
