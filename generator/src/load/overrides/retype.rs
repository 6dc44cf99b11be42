//! A field that gets another `type` loses the keys that only its old type could have.

use serde_json::Value as Json;

use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, FieldType};
use crate::diagnostic::Diagnostics;
use crate::read::Node;

/// Readies a field for an override's keys, and tells whether they change its type or its elements'.
pub(super) fn drop_unfit_keys(field: &mut Field, keys: &Node) -> bool {
    let mut is_retyped = false;
    if let Some(new) = new_type(field, keys) {
        is_retyped = true;
        for key in unfit_keys(field, new, is_converted(keys)) {
            field.remove(key);
        }
        drop_unfit_checks(field, "validation", new);
    }
    let item = field.item_type.as_deref().zip(keys.get("item_type"));
    if let Some(new) = item.and_then(|(item, keys)| new_type(item, keys)) {
        drop_unfit_checks(field, "item_validation", new);
    }
    let mut has_new_elements = false;
    for (element, key) in [
        (&mut field.item_type, "item_type"),
        (&mut field.value_type, "value_type"),
    ] {
        if let Some((element, keys)) = element.as_deref_mut().zip(keys.get(key)) {
            has_new_elements |= drop_unfit_keys(element, keys);
        }
    }
    if has_new_elements {
        field.remove("sample");
    }
    is_retyped || has_new_elements
}

/// Makes text of an enum, or of elements that are one, if it has no values left.
pub(super) fn open_enum(field: &mut Field) {
    if let Some(element) = field.item_type.as_mut().or(field.value_type.as_mut()) {
        open_enum(element);
    } else if let Some(ty) = &mut field.r#type
        && ty.value == FieldType::Enum
        && field.enum_values.is_empty()
    {
        ty.value = FieldType::String;
    }
}

/// Whether these keys give the field hooks, so that its type in Terraform need not be the API's.
pub(super) fn is_converted(keys: &Node) -> bool {
    let names_hook = |hooks: &Node| {
        hooks.as_str().is_some_and(|name| !name.is_empty()) || !hooks.items().is_empty()
    };
    (["custom_expand", "custom_flatten"].iter()).any(|key| keys.get(key).is_some_and(names_hook))
}

fn new_type(field: &Field, keys: &Node) -> Option<FieldType> {
    // A misspelt type is reported when the keys are merged.
    let mut decoder = Decoder {
        diagnostics: &mut Diagnostics::default(),
        strict: true,
    };
    let new = FieldType::decode(keys.get("type")?, &mut decoder)?;
    let old = match field.r#type {
        Some(declared) => declared.value,
        None if field.properties.is_empty() => FieldType::String,
        None => FieldType::NestedObject,
    };
    (new != old).then_some(new)
}

fn unfit_keys(field: &Field, new: FieldType, is_converted: bool) -> Vec<&'static str> {
    use FieldType::{Array, Enum, Integer, Map, NestedObject};
    let is_collection = matches!(new, Array | Map);
    let stays_text = is_text(new) && field.r#type.is_none_or(|old| is_text(old.value));
    let default_fits = (field.default_value.as_ref()).is_some_and(|value| match new {
        FieldType::Json => value.is_string(),
        _ => fits(value, new),
    });
    // `true` stands for any value.
    let server_default_fits = (field.server_default.as_ref())
        .is_some_and(|value| is_converted || value.value == true || fits(value, new));
    let fitting = [
        ("enum_values", new == Enum),
        ("format", new == Integer),
        ("properties", new == NestedObject),
        ("item_type", new == Array),
        ("item_validation", new == Array),
        ("value_type", new == Map),
        ("is_set", is_collection),
        ("min_size", is_collection),
        ("max_size", is_collection),
        ("default_value", default_fits),
        ("server_default", server_default_fits),
        ("sample", stays_text),
    ];
    let unfit = fitting.into_iter().filter(|(_, fits)| !fits);
    unfit.map(|(key, _)| key).collect()
}

fn drop_unfit_checks(field: &mut Field, key: &str, new: FieldType) {
    let unfit: &[_] = match new {
        FieldType::Integer | FieldType::Double => &["regex", "min_length", "max_length"],
        _ if is_text(new) => &["min", "max"],
        _ => &["regex", "min_length", "max_length", "min", "max"],
    };
    for check in unfit {
        field.remove(&format!("{key}.{check}"));
    }
}

fn is_text(ty: FieldType) -> bool {
    use FieldType::{Enum, Fingerprint, Json, ResourceRef, String, Time};
    matches!(ty, String | Time | Enum | Json | Fingerprint | ResourceRef)
}

fn fits(value: &Json, ty: FieldType) -> bool {
    match ty {
        FieldType::Json => true,
        FieldType::Integer => value.is_i64(),
        FieldType::Double => value.is_number(),
        FieldType::Boolean => value.is_boolean(),
        FieldType::Array => value.is_array(),
        _ if is_text(ty) => value.is_string(),
        _ => value.is_object(),
    }
}
