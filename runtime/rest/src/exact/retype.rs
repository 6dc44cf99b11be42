//! State that the SDK's typing stored, laid out for exact typing.
//!
//! There a union is one block with the fields of all its variants, a list of lists is JSON text,
//! and `id` is a path.

use serde_json::{Map, json};
use tfsmith_model::template::placeholders;
use tfsmith_plugin::{Attribute, Block, Layout, Type, Value};

use crate::attributes::Attributes;
use crate::convert::FlattenKind;
use crate::flatten::entry_for;
use crate::{Flattener, Json, JsonPath, RestResource, from_json, match_form, variant};

pub(crate) fn retype(resource: &RestResource, state: &mut Json) {
    if let (Some(id), Json::Object(entries)) = (own_id(resource, state), &mut *state) {
        entries.insert("id".to_owned(), id.into());
    }
    object(resource.schema.attributes, resource.flattener, state);
}

/// The API's id. Where its attribute is now `id` itself, it was named after the resource.
fn own_id(resource: &RestResource, state: &Json) -> Option<String> {
    let text = |json: &Json| Some(from_json(json).to_text()).filter(|id| !id.is_empty());
    let name = resource.own_id?;
    if name != "id" {
        return text(&state[name]);
    }
    let is_gone = |name: &str| {
        resource
            .schema
            .attributes
            .iter()
            .all(|own| own.name != name)
    };
    let is_it = |name: &str| {
        let noun = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        (noun.strip_suffix("_id")).is_some_and(|noun| resource.schema.name.ends_with(noun))
    };
    let mut stored = state.as_object()?.iter();
    if let Some((_, id)) = stored.rfind(|(name, _)| is_gone(name) && is_it(name)) {
        return text(id);
    }
    let form = resource.import_forms.first();
    let form = form.filter(|form| placeholders(form).any(|own| own == "id"))?;
    let parts = match_form(form, state.text("id"))?;
    (parts.into_iter()).find_map(|(name, part)| (name == "id").then(|| part.to_owned()))
}

fn object(block: Block, flattener: Flattener, stored: &mut Json) {
    split_union(block, flattener, stored);
    let Json::Object(entries) = stored else {
        return;
    };
    for attribute in block {
        let fields = entry_for(flattener, attribute.name, &Json::Null)
            .and_then(|(own, _)| own.kind.fields());
        if let Some(stored) = entries.get_mut(attribute.name) {
            value(attribute, fields.unwrap_or_default(), stored);
        }
    }
}

fn value(attribute: &Attribute, fields: Flattener, stored: &mut Json) {
    match (attribute.ty, &mut *stored) {
        (Type::String | Type::Int | Type::Float | Type::Bool, Json::Array(_)) => {
            *stored = Json::Null
        }
        (Type::String | Type::Int | Type::Float | Type::Bool, _) => {}
        (_, Json::String(text)) => {
            let json = serde_json::from_str(text).unwrap_or_default();
            *stored = renamed_attribute(attribute, fields, json);
        }
        (Type::BlockList(block) | Type::BlockSet(block), Json::Array(items)) => {
            items
                .iter_mut()
                .for_each(|item| object(block, fields, item));
        }
        _ => {}
    }
}

/// Moves the fields of a merged union into the variant that they are.
fn split_union(block: Block, flattener: Flattener, stored: &mut Json) {
    let variants = flattener.iter().filter_map(|entry| match entry.kind {
        FlattenKind::Variant(tags, fields) => Some((entry.name, tags, fields)),
        _ => None,
    });
    let Json::Object(merged) = stored else { return };
    if !block.iter().any(|own| own.variant) {
        return;
    }
    let folded = |name: &str| {
        name.replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };

    // A zero stood for each field of the other variants.
    let mut body = Map::new();
    let set = Vec::from_iter(merged.iter().filter(|(_, json)| !json.is_empty()));
    for (_, tags, fields) in variants.clone() {
        let tags = tags.iter().map(|(key, _)| (*key, *key));
        for (name, key) in tags.chain(fields.iter().map(|own| (own.name, own.json))) {
            let found = set.iter().find(|(own, _)| folded(own) == folded(name));
            body.extend(found.map(|(_, json)| (key.to_owned(), (*json).clone())));
        }
    }
    let chosen = variant::chosen(
        flattener,
        &Attributes::of(block),
        &body.into(),
        &Value::Null,
    );
    let whole = Json::Object(merged.clone());
    for (name, ..) in variants {
        let own = (chosen == Some(name)).then(|| json!([whole]));
        merged.insert(name.to_owned(), own.unwrap_or_default());
    }
    // Of variants that are keys of their own, the one that says something is the one that is set.
    let keyed = Vec::from_iter(block.iter().filter(|own| own.variant).map(|own| own.name));
    let is_said = |name: &&str| merged.get(*name).is_some_and(|json| !json.is_empty());
    if keyed.iter().any(is_said) {
        merged.retain(|name, json| !keyed.contains(&name.as_str()) || !json.is_empty());
    }
}

/// The API's JSON with the names of attributes, and in the shape that Terraform has.
fn renamed(ty: Type, fields: Flattener, json: Json) -> Json {
    let inner = |ty: Type, json: Json| renamed(ty, fields, json);
    match (ty, json) {
        (Type::Object(block), json @ Json::Object(_)) => {
            let mut object = Map::new();
            rename_fields(block, fields, &json, &mut object);
            object.into()
        }
        (Type::BlockList(block) | Type::BlockSet(block), json) => match json {
            Json::Array(items) => items
                .into_iter()
                .map(|own| inner(Type::Object(block), own))
                .collect(),
            object => inner(Type::Object(block), object),
        },
        (Type::List(item) | Type::Set(item), Json::Array(items)) => {
            items.into_iter().map(|own| inner(*item, own)).collect()
        }
        (Type::Map(entry), Json::Object(entries)) => (entries
            .into_iter()
            .map(|(key, own)| (key, inner(*entry, own))))
        .collect(),
        (_, json) => json,
    }
}

fn rename_fields(block: Block, fields: Flattener, json: &Json, object: &mut Map<String, Json>) {
    let attributes = Attributes::of(block);
    let chosen = variant::chosen(fields, &attributes, json, &Value::Null);
    for field in fields {
        let below = field.kind.fields().unwrap_or_default();
        let own = match field.kind {
            FlattenKind::Inline(_) => {
                rename_fields(block, below, &json[field.json], object);
                continue;
            }
            FlattenKind::Variant(..) if chosen == Some(field.name) => json.clone(),
            FlattenKind::JsonText if !json[field.json].is_null() => {
                json[field.json].to_string().into()
            }
            FlattenKind::Unread => json[field.name].clone(),
            _ => json[field.json].clone(),
        };
        if let Ok(attribute) = attributes.get(field.name) {
            object.insert(
                field.name.to_owned(),
                renamed_attribute(attribute, below, own),
            );
        }
    }
}

fn renamed_attribute(attribute: &Attribute, fields: Flattener, json: Json) -> Json {
    match (attribute.layout, attribute.ty.members(), json) {
        (Layout::Keyed, Some(block), Json::Object(entries)) => (entries.into_iter())
            .map(|(key, own)| (key, renamed(Type::Object(block), fields, own)))
            .collect(),
        (.., json) => renamed(attribute.ty, fields, json),
    }
}
