//! JSON as a primitive of some type, or as a collection of those.

use tfsmith_plugin::{Error, Result, Type, Value, anyhow};

use crate::Json;

/// From here on, a float cannot hold every whole number.
const FIRST_INEXACT_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// JSON as a value of this type. Errors show no value, as it may be sensitive.
pub(crate) fn convert(ty: Type, json: &Json, keeps_nulls: bool) -> Result<Value> {
    let value = match (ty, json) {
        (_, Json::Null) => Some(Value::Null),
        (Type::String, Json::String(text)) => Some(text.as_str().into()),
        (Type::String, Json::Number(_) | Json::Bool(_)) => Some(json.to_string().into()),
        (Type::Int | Type::Float | Type::Bool, Json::String(text)) if text.is_empty() => {
            Some(Value::Null)
        }
        (Type::Int, Json::Number(number)) => Value::whole_number(number.as_str())
            .or_else(|| Value::whole_number(&format!("{:.0}", number.as_f64()?.trunc()))),
        (Type::Int, Json::String(text)) => Value::whole_number(text),
        (Type::Float, Json::Number(number)) => match Value::whole_number(number.as_str()) {
            Some(whole) if whole.as_float().abs() >= FIRST_INEXACT_WHOLE => Some(whole),
            _ => number.as_f64().map(Value::Float),
        },
        (Type::Float, Json::String(text)) => text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(Value::Float),
        (Type::Bool, Json::Bool(flag)) => Some((*flag).into()),
        (Type::Bool, Json::String(text)) => text.parse().ok().map(Value::Bool),
        (Type::List(item) | Type::Set(item), Json::Array(items)) => {
            let items = items
                .iter()
                .filter(|json| keeps_nulls || !json.is_null())
                .map(|json| convert(*item, json, keeps_nulls));
            Some(Value::List(items.collect::<Result<_>>()?))
        }
        (Type::Map(item), Json::Object(fields)) => {
            let fields = fields
                .iter()
                .filter(|(_, json)| keeps_nulls || !json.is_null());
            let entries =
                fields.map(|(key, json)| Ok((key.clone(), convert(*item, json, keeps_nulls)?)));
            Some(Value::Map(entries.collect::<Result<_>>()?))
        }
        _ => None,
    };
    value.ok_or_else(|| mismatch(ty, json))
}

pub(crate) fn mismatch(ty: Type, json: &Json) -> Error {
    let expected = match ty {
        Type::String => "text",
        Type::Int => "a whole number",
        Type::Float => "a number",
        Type::Bool => "a boolean",
        Type::Map(_) | Type::Object(_) => "an object",
        Type::List(_) | Type::Set(_) | Type::BlockList(_) | Type::BlockSet(_) => "a list",
    };
    anyhow!("the API sent {} where {expected} belongs", kind_of(json))
}

pub(crate) fn kind_of(json: &Json) -> &'static str {
    match json {
        Json::Null => "null",
        Json::Bool(_) => "a boolean",
        Json::Number(_) => "a number",
        Json::String(_) => "text",
        Json::Array(_) => "a list",
        Json::Object(_) => "an object",
    }
}
