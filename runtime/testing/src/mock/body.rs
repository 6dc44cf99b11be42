//! Where bodies hold an object, and what they say of which one it is.

use serde_json::{Value as Json, json};
use tfsmith_model::api::{Operation, Resource};

use super::call::Call;
use crate::json;

/// The object in a request's body.
pub(super) fn sent<'a>(resource: &Resource, call: &'a Call) -> &'a Json {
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

/// An object as the body of a reply.
pub(super) fn reply(operation: &Operation, object: Json) -> Json {
    match &operation.response_wrapper {
        Some(key) => json!({ key: object }),
        None => object,
    }
}

/// The value that a body gives a placeholder.
pub(super) fn identity(resource: &Resource, body: &Json, name: &str) -> Option<String> {
    json::text(json::get(body, resource.identity.get(name)?)?).filter(|text| !text.is_empty())
}
