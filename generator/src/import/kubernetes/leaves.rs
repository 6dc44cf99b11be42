//! Text, numbers and booleans: their types, their checks and their defaults.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use super::structure::Structure;
use crate::definition::vocabulary::Decode;
use crate::definition::{Field, FieldType, Format, Validation};
use crate::import::names::identifier;
use crate::import::records::{given, hook, texts};
use crate::import::schema::{Kind, Shape};
use crate::import::{constraints, secrets};
use crate::model::api::OTHER_FIELDS;
use crate::resolve::patterns;

/// The type of a value that nobody writes.
pub(super) fn of_output(structure: &Structure) -> Option<Field> {
    Some(Field::of(match structure.shape.kind {
        _ if structure.is_int_or_string() || structure.is_quantity() => FieldType::String,
        Kind::String => FieldType::String,
        Kind::Integer => FieldType::Integer,
        Kind::Number => FieldType::Double,
        Kind::Boolean => FieldType::Boolean,
        _ => return None,
    }))
}

/// The type and the checks of an argument. `notes` gets what cannot be checked.
pub(super) fn of_argument(structure: &Structure, notes: &mut Vec<String>) -> Option<Field> {
    let (mut field, shape) = (of_output(structure)?, &structure.shape);
    if structure.is_quantity() {
        field.format = given(Format::Quantity);
        return Some(field);
    }
    field.format = given(Format::IntOrString).filter(|_| structure.is_int_or_string());
    if field.is(FieldType::String) && !shape.choices.is_empty() {
        field.r#type = given(FieldType::Enum);
        field.enum_values = texts(shape.choices.iter().map(|&own| own.to_owned()));
        return Some(field);
    }
    let mut checks = constraints::bounds(&field, shape, notes);
    if field.is(FieldType::String) {
        checks.regex = pattern(shape, notes).and_then(given);
    }
    if field.format.is_some() {
        allow_numbers(&mut checks);
    }
    checks.function = hook(further_check(&field, structure).filter(|_| checks.regex.is_none()));
    field.validation = (!checks.is_absent()).then(|| Box::new(checks));
    Some(field)
}

/// The hook for what no key of a validation says.
fn further_check(field: &Field, structure: &Structure) -> Option<String> {
    fn numbers<T: FromStr>(shape: &Shape) -> Option<Vec<T>> {
        let numbers: Option<Vec<T>> = shape.choices.iter().map(|own| own.parse().ok()).collect();
        numbers.filter(|own| !own.is_empty())
    }
    let (shape, excluded) = (&structure.shape, structure.excluded_bounds());
    match field.kind() {
        FieldType::Integer => Some(format!("int_in_slice({:?})", numbers::<i64>(shape)?)),
        FieldType::Double => match numbers::<f64>(shape) {
            Some(allowed) => Some(format!("float_in_slice({allowed:?})")),
            None => (!excluded.is_empty()).then(|| format!("float_not_in_slice({excluded:?})")),
        },
        FieldType::String if shape.format == Some("byte") => Some("string_is_base64".to_owned()),
        _ => None,
    }
}

/// The server's patterns are in Go's dialect, as a definition's are.
pub(super) fn pattern<'d>(shape: &Shape<'d>, notes: &mut Vec<String>) -> Option<&'d str> {
    let pattern = shape.limits.pattern.filter(|own| !own.is_empty())?;
    let Some(fault) = patterns::fault(pattern) else {
        return Some(pattern);
    };
    notes.push(format!("is not checked against `{pattern}`: {fault}"));
    None
}

/// A pattern and a length are for text alone.
fn allow_numbers(checks: &mut Validation) {
    (checks.min_length, checks.max_length) = (None, None);
    if let Some(regex) = &mut checks.regex {
        regex.value = format!("(?:{regex})|^-?[0-9]+$");
    }
}

/// In Kubernetes, most text that is named like a secret is the name of a Secret, or a key in one.
pub(super) fn is_secret(name: &str, field: &Field, structure: &Structure) -> bool {
    static POINTS_ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)\bname of\b|\bkey (of|in|within|from)\b|\b(references?|refers) to\b|\b(kubernetes|k8s) secret\b";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let name = identifier(name);
    let is_object_name = (name.ends_with("secret") && !name.ends_with("client_secret"))
        || name.ends_with("credentials");
    let is_named = secrets::is_beyond_doubt(&name)
        && !is_object_name
        && !POINTS_ELSEWHERE.is_match(structure.shape.description.unwrap_or_default());
    (is_named && field.is(FieldType::String))
        || (field.core().properties.is_empty() && secrets::is_marked_whole(&structure.shape))
}

/// Whether a value is of a field's type. A cluster would refuse a CRD with a default that is not.
pub(super) fn fits(field: &Field, value: &Json) -> bool {
    let in_element = |own: &Json| {
        let element = field.item_type.as_ref().or(field.value_type.as_ref());
        element.map_or(own.is_string(), |element| fits(element, own))
    };
    let in_property = |(key, own): (&String, &Json)| {
        let named = |name: &str| field.properties.iter().find(|own| own.json_name() == name);
        named(key)
            .or(named(OTHER_FIELDS))
            .is_some_and(|property| own.is_null() || fits(property, own))
    };
    match (field.kind(), value) {
        (FieldType::Json, _) | (FieldType::Boolean, Json::Bool(_)) => true,
        (FieldType::String, Json::String(_)) | (FieldType::Double, Json::Number(_)) => true,
        (FieldType::String, Json::Number(_)) => field.format.is_some(),
        (FieldType::Integer, _) => value.is_i64(),
        (FieldType::Enum, _) => field.enum_values.iter().any(|own| **own == as_text(value)),
        (FieldType::Array, Json::Array(items)) => items.iter().all(in_element),
        (FieldType::Map | FieldType::KeyValuePairs, Json::Object(entries)) => {
            entries.values().all(in_element)
        }
        (FieldType::NestedObject, Json::Object(entries)) => entries.iter().all(in_property),
        _ => false,
    }
}

/// JSON text for an array or a map of values that are JSON text themselves.
pub(super) fn json_sample(kind: FieldType, element: &Field) -> String {
    let own = element.sample.as_ref().and_then(|own| own.as_str());
    let element = own.unwrap_or(r#"{"key":"value"}"#);
    match kind {
        FieldType::Array => format!("[{element}]"),
        _ => format!(r#"{{"key":{element}}}"#),
    }
}

/// A value as `default_value` takes it, which is as text for whatever is text in Terraform.
pub(super) fn as_default(field: &Field, value: Json) -> Json {
    match field.kind() {
        FieldType::Json => value.to_string().into(),
        FieldType::String | FieldType::Enum => as_text(&value).into(),
        _ => value,
    }
}

fn as_text(value: &Json) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}
