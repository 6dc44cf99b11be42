//! Where bodies hold an object, and what they say of which one it is.

use serde_json::{Value as Json, json};
use tfsmith_model::Encoding;
use tfsmith_model::api::{Operation, Resource};

use super::call::{Answer, Call, Refusal};
use super::{envelope, form};
use crate::json;

/// The object in a request's body.
pub(super) fn sent<'a>(resource: &Resource, call: &'a Call) -> &'a Json {
    if let Some(object) = &call.object {
        return object;
    }
    let body = &call.request.body;
    let mut wrapped = resource.wrapped_in.iter();
    if let Some(object) = wrapped.find_map(|path| json::get(body, path)) {
        return object;
    }
    let update = (resource.update.as_ref()).filter(|update| call.matches(update).is_some());
    unwrapped(update.unwrap_or(&resource.create), body)
}

pub(super) fn unwrapped<'a>(operation: &Operation, body: &'a Json) -> &'a Json {
    (operation.request_wrapper.as_ref()).map_or(body, |key| &body[key])
}

/// The object in a body that is more than its JSON.
pub(super) fn decoded(
    resource: &Resource,
    operation: &Operation,
    call: &Call,
) -> Answer<Option<Json>> {
    if operation.encoding == Encoding::JsonPatch {
        return patched_fields(&call.request.body).map(Some);
    }
    let is_form = operation.encoding.is_form();
    let body = match &call.request.body {
        _ if !is_form && operation.body.is_none() => return Ok(None),
        Json::String(text) if is_form => &form::parse(text),
        body => body,
    };
    let mut object = match &operation.body {
        Some(layout) => envelope::open(resource, layout, body)?,
        None => unwrapped(operation, body).clone(),
    };
    if is_form {
        form::retype(&resource.fields, &mut object, operation.encoding);
    }
    Ok(Some(object))
}

/// The top-level fields that a JSON Patch sets, with null for those that it removes.
fn patched_fields(body: &Json) -> Answer {
    let field = |step: &Json| {
        let key = (step["path"].as_str()?.strip_prefix('/')).filter(|key| !key.contains('/'))?;
        let value = match step["op"].as_str()? {
            "add" | "replace" => step.get("value")?.clone(),
            "remove" => Json::Null,
            _ => return None,
        };
        Some((key.replace("~1", "/").replace("~0", "~"), value))
    };
    (body
        .as_array()
        .and_then(|steps| steps.iter().map(field).collect()))
    .ok_or_else(|| Refusal::invalid("the body is no JSON Patch of top-level fields"))
}

/// An object as the body of a reply.
pub(super) fn reply(resource: &Resource, operation: &Operation, object: Json) -> Json {
    match (&operation.reply, &operation.response_wrapper) {
        (Some(layout), _) => envelope::close(resource, layout, &object),
        (None, Some(key)) => json!({ key: object }),
        (None, None) => object,
    }
}

/// The value that a body gives a placeholder.
pub(super) fn identity(resource: &Resource, body: &Json, name: &str) -> Option<String> {
    let value = json::get(body, resource.identity.get(name)?)?;
    let whole = || (value.is_object() && resource.list.is_some()).then(|| value.to_string());
    json::text(value)
        .or_else(whole)
        .filter(|text| !text.is_empty())
}
