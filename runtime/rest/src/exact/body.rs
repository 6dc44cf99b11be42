//! What a body holds for a value that is not set, or no longer set.

use serde_json::json;
use tfsmith_plugin::{Attribute, Layout, Presence, Result, Type};

use crate::convert::ExpandKind;
use crate::expand::{Purpose, clear_removed};
use crate::site::Scope;
use crate::typing::Field;
use crate::{Expand, Json, JsonPath, RestResource, to_json};

pub(super) fn sent(object: &Scope, field: Field, purpose: Purpose) -> Result<Option<Json>> {
    let Field {
        entry, mut json, ..
    } = field;
    let is_patched = field.is_top_level && matches!(purpose, Purpose::Patch | Purpose::MergePatch);
    match entry.kind {
        // Its fields are the body's own, so each that is gone must be cleared.
        ExpandKind::Variant(..) if is_patched => {
            if json.is_null() {
                json = json!({});
            }
            let before = prior_json(object, entry)?;
            if purpose == Purpose::MergePatch {
                clear_removed(&mut json, &before);
            } else if let (Json::Object(now), Json::Object(before)) = (&mut json, before) {
                for key in before.keys() {
                    now.entry(key).or_insert(Json::Null);
                }
            }
            return Ok(Some(json));
        }
        _ if is_patched && purpose == Purpose::MergePatch && json.is_object() => {
            clear_removed(&mut json, &prior_json(object, entry)?);
        }
        _ => {}
    }

    if let ExpandKind::Inline(_) = entry.kind {
        let has_changed = |name: &str| object.context.has_change(&object.path(name));
        let is_emptied = purpose != Purpose::Create && entry.any_attribute(&has_changed);
        return Ok((!json.is_empty() || entry.send_empty || is_emptied).then_some(json));
    }
    if is_left_to_server(object, entry) {
        return Ok(None);
    }
    if !json.is_null() || !field.value.is_null() {
        return Ok(Some(json));
    }

    let attribute = object.attributes.get(entry.name)?;
    let can_clear = purpose != Purpose::Create && !object.repeated && !attribute.force_new;
    let had_nothing = || -> Result<bool> {
        let is_patched = field.is_top_level && purpose != Purpose::Replace;
        Ok(object.context.prior(&object.path(entry.name)).is_null()
            || (is_patched && was_found_empty(object, entry)?))
    };
    let is_cleared = can_clear && !had_nothing()?;
    let default = attribute.server_default.map(|own| to_json(&(*own).into()));
    Ok(match purpose {
        _ if entry.nullable && (is_cleared || entry.send_empty) => Some(Json::Null),
        _ if !is_cleared => None,
        Purpose::MergePatch => Some(Json::Null),
        // What an import found may be the server's own, and a blank would not bring that back.
        Purpose::Blanking if object.context.data.is_found() => None,
        Purpose::Blanking => default.or_else(|| blank(attribute, entry)),
        // A patch replaces the objects in it whole, so only at the top does leaving out not clear.
        Purpose::Patch if field.is_top_level => default.or(Some(Json::Null)),
        Purpose::Create | Purpose::Replace | Purpose::Patch => None,
    })
}

/// An apply would make ours what the server or another client has put there.
fn is_left_to_server(object: &Scope, entry: &Expand) -> bool {
    let (context, attribute) = (object.context, object.attributes.get(entry.name));
    context.resource.is_some_and(RestResource::writes_by_apply)
        && attribute.is_ok_and(|own| own.presence == Presence::OptionalComputed)
        && !object.in_set
        && context.config(&object.path(entry.name)).is_null()
}

/// A list or an object that an import found empty has nothing to clear, and its server may fail on null.
fn was_found_empty(object: &Scope, entry: &Expand) -> Result<bool> {
    Ok(object.context.data.is_found()
        && [json!([]), json!({})].contains(&prior_json(object, entry)?))
}

/// A top-level attribute as it was last sent.
fn prior_json(object: &Scope, entry: &Expand) -> Result<Json> {
    let before = Scope {
        values: object.context.prior(""),
        ..*object
    };
    before.expand(entry, before.value(entry), Purpose::Create)
}

/// The value that says nothing. Zero and false say something, so a number or a boolean has none.
fn blank(attribute: &Attribute, entry: &Expand) -> Option<Json> {
    match attribute.ty {
        _ if matches!(entry.kind, ExpandKind::JsonText) || !attribute.allowed.is_empty() => None,
        Type::Int | Type::Float | Type::Bool => None,
        Type::String => Some(json!("")),
        Type::Map(_) | Type::Object(_) => Some(json!({})),
        _ if attribute.layout != Layout::Repeated => Some(json!({})),
        Type::List(_) | Type::Set(_) | Type::BlockList(_) | Type::BlockSet(_) => Some(json!([])),
    }
}
