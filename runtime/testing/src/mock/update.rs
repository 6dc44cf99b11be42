//! The ways in which a request's body becomes an object's.

use http::Method;
use http::header::CONTENT_TYPE;
use serde_json::{Value as Json, json};

use super::call::{Answer, Call, Refusal};
use super::{body, fields, patch, variants};
use crate::json;
use tfsmith_model::api::{FieldUpdate, Fields, Resource, Type};
use tfsmith_model::{Encoding, path};

/// The old object, with each top-level field of the body in place of its own.
pub(super) fn overlaid(resource: &Resource, call: &Call, old: &Json) -> Answer {
    let sent = body::sent(resource, call);
    let body = accepted(resource, sent, old)?;
    let mut new = old.clone();
    for (name, _) in sent.as_object().into_iter().flatten() {
        if !resource.fields.get(name).is_some_and(|field| field.output) {
            json::set(&mut new, &[name], body.get(name).cloned());
        }
    }
    Ok(new)
}

/// The object after an update: by its mask, else by its media type, else by its method.
pub(super) fn updated(resource: &Resource, call: &Call, old: &Json) -> Answer {
    let request = call.request;
    let sent = body::sent(resource, call);
    let media_type = (request.headers.get(CONTENT_TYPE)).and_then(|value| value.to_str().ok());
    let media_type = media_type.unwrap_or_default();
    let mut new = old.clone();
    if let Some(mask) = call.mask.filter(|mask| !matches!(*mask, "" | "*")) {
        let body = accepted(resource, sent, old)?;
        for path in mask.split(',') {
            let keys = mask_keys(resource, &body, path)?;
            let value = keys.iter().try_fold(&body, |json, key| json.get(key));
            json::set(&mut new, &keys, value.cloned());
        }
        return Ok(new);
    }
    if media_type == Encoding::Apply.media_type() {
        // With one client, all fields are that one's.
        return accepted(resource, sent, old);
    }
    if media_type.contains("json-patch") && call.object.is_none() {
        patch::apply(&mut new, sent)?;
    } else if media_type.contains("merge-patch")
        || (resource.merges && request.method == Method::PATCH)
        || (media_type.contains("form") && request.method != Method::PUT)
    {
        patch::merge(&mut new, sent);
    } else if request.method == Method::PATCH || (resource.exists && !resource.is_strict) {
        return overlaid(resource, call, old);
    } else {
        new = sent.clone();
    }
    let mut new = accepted(resource, &new, old)?;
    for (name, field) in &resource.fields {
        let has_own_update =
            (resource.field_updates.iter()).any(|group| group.fields.contains(name));
        if (field.output || field.immutable || has_own_update) && new.get(name).is_none() {
            json::set(&mut new, &[name], old.get(name).cloned());
        }
    }
    Ok(new)
}

/// The object after a request that updates some of its fields.
pub(super) fn with_fields(
    resource: &Resource,
    group: &FieldUpdate,
    call: &Call,
    old: &Json,
) -> Answer {
    let mut sent = body::sent(resource, call).clone();
    if let Some(value) = &group.sets {
        sent = Json::from_iter(group.fields.iter().map(|name| (name, value.clone())));
    }
    if let Some(name) = &group.fingerprint {
        json::set(&mut sent, &[name], None);
    }
    let body = accepted(resource, &sent, old)?;
    let mut names = body
        .as_object()
        .into_iter()
        .flat_map(|entries| entries.keys());
    // Groups may share a URL, so even an open body must not be taken for another group's.
    let is_grouped =
        |name: &String| (resource.field_updates.iter()).any(|any| any.fields.contains(name));
    if let Some(name) =
        names.find(|name| (!resource.open || is_grouped(name)) && !group.fields.contains(name))
    {
        return Err(Refusal::invalid(format!(
            "this request cannot set `{name}`"
        )));
    }
    let mut new = old.clone();
    let is_replaced =
        |name: &&String| call.request.method != Method::PATCH || sent.get(name).is_some();
    for name in group.fields.iter().filter(is_replaced) {
        json::set(&mut new, &[name], body.get(name).cloned());
    }
    Ok(new)
}

/// A body that has been checked, less what the server ignores.
fn accepted(resource: &Resource, sent: &Json, old: &Json) -> Answer {
    let mut body = match sent {
        Json::Null => json!({}),
        Json::Object(_) => sent.clone(),
        _ => return Err(Refusal::invalid("the body is not a JSON object")),
    };
    if !resource.open {
        fields::check_shape(&resource.fields, &body, old, "")?;
    }
    fields::drop_outputs(&resource.fields, &mut body);
    Ok(body)
}

/// The JSON keys that one path of a mask stands for. A mask may spell them in snake case, and
/// may start them with the wrapper.
fn mask_keys(resource: &Resource, body: &Json, path: &str) -> Answer<Vec<String>> {
    let mut wrappers = resource.wrapped_in.iter();
    let inner = wrappers.find_map(|wrapper| path.strip_prefix(wrapper)?.strip_prefix('.'));
    let path = inner.unwrap_or(path);
    let fold = |name: &str| name.replace('_', "").to_lowercase();
    let mut known = resource.open || resource.mask_paths.iter().any(|own| own == path);
    let mut keys = Vec::new();
    let none = Fields::new();
    let all = variants::all_fields(&resource.fields);
    let (mut fields, mut sent) = (&all, body);
    for step in path::steps(path) {
        let sent_keys = sent
            .as_object()
            .into_iter()
            .flat_map(|entries| entries.keys());
        let is_named = |key: &&String| fold(key) == fold(step);
        // The body may spell a key in snake case too.
        let key = sent_keys.chain(fields.keys()).find(is_named);
        let key = key.map_or(step, String::as_str);
        match fields.iter().find(|(name, _)| is_named(name)) {
            Some((_, field)) => {
                known |= field.opaque
                    || *field.ty.element() == Type::Any
                    || matches!(field.ty, Type::Map(_));
                fields = field.ty.fields().unwrap_or(&none);
            }
            None if known => fields = &none,
            None => {
                return Err(Refusal::invalid(format!(
                    "the mask names no field: `{path}`"
                )));
            }
        }
        sent = &sent[key];
        keys.push(key.to_owned());
    }
    Ok(keys)
}
