//! Values that one attribute accepts.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use tfsmith_model::Hint;
use tfsmith_model::live::{PREFIX, UNIQUE};
use tfsmith_plugin::{Attribute, Block, Type, Value};

use super::pattern;
use crate::template::render_json;

/// Texts in the forms that validators mostly ask for, two of each.
const FORMS: &[[&str; 2]] = &[
    ["alpha", "bravo"],
    ["sample_a", "sample_b"],
    [r#"{"key":"a"}"#, r#"{"key":"b"}"#],
    ["2030-01-02T03:04:05Z", "2031-01-02T03:04:05Z"],
    ["3600s", "7200s"],
    ["604800s", "691200s"],
    ["09:00", "10:00"],
    ["10.1.0.0/16", "10.2.0.0/16"],
    ["10.1.0.1", "10.1.0.2"],
    ["YWxwaGE=", "YnJhdm8="],
    ["a.example.com", "b.example.com"],
    ["a@example.com", "b@example.com"],
    ["user:a@example.com", "user:b@example.com"],
    ["https://example.com/a", "https://example.com/b"],
    ["/a", "/b"],
    ["64512", "64513"],
    ["1", "2"],
    ["ALPHA", "BRAVO"],
];
const NUMBERS: &[i64] = &[
    2,
    3,
    1,
    10,
    20,
    100,
    200,
    1000,
    2000,
    10_000,
    64_512,
    64_513,
    1 << 20,
];

/// Up to `count` different values for an attribute that is no block: a primitive, a whole map, or
/// an item of its list.
pub(super) fn valid(attribute: &Attribute, hint: &Hint, count: usize) -> Vec<Value> {
    let ty = match attribute.ty {
        Type::List(item) | Type::Set(item) => *item,
        ty => ty,
    };
    of_type(ty, attribute, hint, count)
}

fn of_type(ty: Type, attribute: &Attribute, hint: &Hint, count: usize) -> Vec<Value> {
    let inner = |ty: &Type| of_type(*ty, attribute, hint, count).into_iter();
    match ty {
        Type::Map(entry) if attribute.checks_entries => {
            return inner(entry).map(|own| Value::map([("key", own)])).collect();
        }
        Type::List(item) | Type::Set(item) if item.members().is_none() => {
            return inner(item).map(|own| vec![own].into()).collect();
        }
        _ => {}
    }
    let hinted = |values: &'_ [Json]| Vec::from_iter(values.iter().map(|json| typed(ty, json)));
    let allowed = (attribute.allowed.iter())
        .filter(|text| !text.to_uppercase().ends_with("UNSPECIFIED"))
        .chain(attribute.allowed)
        .map(|text| Value::from(*text));
    let from_patterns = (hint
        .patterns
        .iter()
        .flat_map(|regex| pattern::examples(regex)))
    .filter(|_| matches!(ty, Type::String))
    .map(Value::from);
    let forms = (FORMS.iter().flatten())
        .filter(|_| matches!(ty, Type::String))
        .map(|text| Value::from(*text));
    let candidates = (allowed.chain(hinted(&hint.prefer)))
        .chain(usual(ty, attribute.name))
        .chain(hinted(&hint.candidates))
        .chain(from_patterns)
        .chain(forms);

    let mut values = Vec::new();
    for value in candidates {
        let is_allowed = attribute.allowed.is_empty() || matches!(value, Value::String(_));
        // An empty value is mostly not sent, and so would prove little.
        let says_something = !value.is_empty() || value == Value::Bool(false);
        if is_allowed && says_something && !values.contains(&value) && passes(attribute, &value) {
            values.push(value);
        }
        if values.len() == count {
            break;
        }
    }
    values
}

/// Validators get each item of a list, however deep, and never a null.
pub(super) fn passes(attribute: &Attribute, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::List(items) => items.iter().all(|item| passes(attribute, item)),
        _ => attribute.check(value).is_ok(),
    }
}

fn usual(ty: Type, name: &str) -> Vec<Value> {
    match ty {
        Type::String => ('a'..='h')
            .map(|letter| format!("{}-{letter}", name.replace('_', "-")).into())
            .collect(),
        Type::Int => NUMBERS.iter().map(|number| Value::Int(*number)).collect(),
        Type::Float => [0.5, 0.25, 1.5, 2.5].map(Value::Float).into(),
        Type::Bool => vec![true.into(), false.into()],
        Type::List(item) | Type::Set(item) => {
            (usual(*item, name).into_iter().map(|item| vec![item].into())).collect()
        }
        Type::Map(item) => {
            let texts = FORMS
                .iter()
                .flatten()
                .filter(|_| matches!(item, Type::String));
            (usual(*item, "value")
                .into_iter()
                .chain(texts.map(|text| (*text).into())))
            .map(|value| Value::map([("key", value)]))
            .collect()
        }
        Type::BlockList(_) | Type::BlockSet(_) => Vec::new(),
        Type::Object(block) => (0..2).map(|number| bare_object(block, number)).collect(),
    }
}

/// An object that has no hints, with a value for each attribute and for its first variant.
fn bare_object(block: Block, number: usize) -> Value {
    let variant = block.iter().find(|own| own.variant).map(|own| own.name);
    Value::map(block.iter().map(|own| {
        let values = valid(own, &Hint::default(), 2);
        let value = match (values.get(number).or(values.first()).cloned(), own.ty) {
            _ if own.variant && Some(own.name) != variant => None,
            (Some(item), Type::List(_) | Type::Set(_)) => Some(vec![item].into()),
            (value, _) => value,
        };
        (own.name, value.unwrap_or_default())
    }))
}

/// The values that a definition gives an attribute, with the provider's settings filled in.
pub(super) fn given(ty: Type, sample: &Json, settings: &BTreeMap<String, Json>) -> Vec<Value> {
    let unique = |name: &str| (name == UNIQUE).then(|| format!("{PREFIX}-sample").into());
    let sample = render_json(sample, &|name| settings.get(name).cloned().or(unique(name)));
    match (ty, &sample) {
        (Type::String | Type::Int | Type::Float | Type::Bool | Type::Map(_), Json::Array(each)) => {
            each.iter().map(|json| typed(ty, json)).collect()
        }
        // Lists of text have a list for each value.
        (Type::List(Type::String) | Type::Set(Type::String), Json::Array(each))
            if each.first().is_some_and(Json::is_array) =>
        {
            each.iter().map(|json| typed(ty, json)).collect()
        }
        _ => vec![typed(ty, &sample)],
    }
}

/// JSON as a value of a type. A lone value stands for a list of one. What does not fit is null.
pub(super) fn typed(ty: Type, json: &Json) -> Value {
    let items = || match json {
        Json::Array(items) => items.as_slice(),
        Json::Null => &[],
        lone => std::slice::from_ref(lone),
    };
    let value = match ty {
        Type::BlockList(block) | Type::BlockSet(block) => {
            let object = |json: &Json| {
                Value::map(
                    block
                        .iter()
                        .map(|own| (own.name, typed(own.ty, &json[own.name]))),
                )
            };
            Some(Value::List(items().iter().map(object).collect()))
        }
        _ if json.is_null() => None,
        Type::Object(block) => Some(Value::map(
            (block.iter()).map(|own| (own.name, typed(own.ty, &json[own.name]))),
        )),
        Type::String => Some(
            json.as_str()
                .map_or_else(|| json.to_string(), str::to_owned)
                .into(),
        ),
        Type::Int => (json.as_i64().or_else(|| Some(json.as_f64()? as i64))).map(Value::Int),
        Type::Float => json.as_f64().map(Value::Float),
        Type::Bool => json.as_bool().map(Value::Bool),
        Type::List(item) | Type::Set(item) => Some(Value::List(
            items().iter().map(|json| typed(*item, json)).collect(),
        )),
        Type::Map(item) => (json.as_object())
            .map(|entries| Value::map(entries.iter().map(|(key, json)| (key, typed(*item, json))))),
    };
    value.unwrap_or_default()
}
