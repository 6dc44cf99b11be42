//! A form as the JSON that it stands for.

use serde_json::{Value as Json, json};
use tfsmith_model::Encoding;
use tfsmith_model::api::{Fields, Type};
use url::form_urlencoded;

use super::variants;

/// Every value is text, and a key that repeats is a list.
pub(super) fn parse(text: &str) -> Json {
    let mut form = json!({});
    for (key, value) in form_urlencoded::parse(text.as_bytes()) {
        let steps = key.split('[').map(|step| step.trim_end_matches(']'));
        let place = steps.fold(&mut form, |json, step| {
            if !json.is_object() {
                *json = json!({});
            }
            &mut json[step]
        });
        match place {
            Json::Null => *place = value.into(),
            Json::Array(items) => items.push(value.into()),
            first => *first = json!([first, value]),
        }
    }
    form
}

/// Gives each value the type of its field.
pub(super) fn retype(fields: &Fields, object: &mut Json, encoding: Encoding) {
    let fields = variants::fields_of(fields, object.as_object()).into_owned();
    for (key, value) in object.as_object_mut().into_iter().flatten() {
        if let Some(field) = fields.get(key) {
            retype_value(&field.ty, value, encoding);
        }
    }
}

fn retype_value(ty: &Type, value: &mut Json, encoding: Encoding) {
    match ty {
        _ if value == "" => *value = Json::Null,
        Type::Integer | Type::Int64 | Type::Number | Type::Boolean => {
            if let Some(typed) = value.as_str().and_then(|text| text.parse().ok()) {
                *value = typed;
            }
        }
        Type::Object(fields) => retype(fields, value, encoding),
        Type::Array(item) => {
            let mut items = match value.take() {
                Json::Array(items) => items,
                Json::Object(indexed) => Vec::from_iter(
                    (0..indexed.len()).filter_map(|index| indexed.get(&index.to_string()).cloned()),
                ),
                Json::String(text) if encoding == Encoding::JoinedForm => {
                    text.split(',').map(Json::from).collect()
                }
                only => vec![only],
            };
            items
                .iter_mut()
                .for_each(|own| retype_value(item, own, encoding));
            *value = items.into();
        }
        Type::Map(entry) => {
            if let Json::Object(entries) = value {
                entries
                    .values_mut()
                    .for_each(|own| retype_value(entry, own, encoding));
            }
        }
        Type::String | Type::Enum(_) | Type::Time | Type::Any => {}
    }
}
