//! Bodies that are laid out around an object.

use serde_json::{Map, Value as Json, json};
use tfsmith_model::Envelope;
use tfsmith_model::api::{Resource, Type};

use super::call::{Answer, Refusal};
use crate::json;

/// The object in a body that must be laid out as the envelope says.
pub(super) fn open(resource: &Resource, envelope: &str, body: &Json) -> Answer {
    let envelope =
        Envelope::parse(envelope).map_err(|error| Refusal::invalid(error.to_string()))?;
    let mut object = Json::Object(Map::new());
    match gather(resource, &envelope, body, &mut object) {
        true => Ok(object),
        false => Err(Refusal::invalid(
            "the body is not laid out as the definition says",
        )),
    }
}

/// An object as the envelope lays it out.
pub(super) fn close(resource: &Resource, envelope: &str, object: &Json) -> Json {
    (Envelope::parse(envelope).map(|envelope| lay_out(resource, &envelope, object)))
        .unwrap_or_default()
}

fn gather(resource: &Resource, envelope: &Envelope, body: &Json, object: &mut Json) -> bool {
    match (envelope, body) {
        (Envelope::Constant(constant), _) => constant == body,
        (Envelope::Attribute(name), _) => {
            if let Some(path) = resource.identity.get(name) {
                json::set(object, &json::keys(path), Some(body.clone()));
            }
            true
        }
        (Envelope::List(item), Json::Array(items)) => {
            matches!(&items[..], [only] if gather(resource, item, only, object))
        }
        (
            Envelope::Object {
                has_fields,
                members,
            },
            Json::Object(entries),
        ) => {
            let is_member = |key: &String| members.iter().any(|(own, _)| own == key);
            let mut others = entries.iter().filter(|(key, _)| !is_member(key)).peekable();
            if !has_fields && others.peek().is_some() {
                return false;
            }
            others.for_each(|(key, value)| object[key] = value.clone());
            members.iter().all(|(key, member)| match entries.get(key) {
                Some(value) => gather(resource, member, value, object),
                None => matches!(member, Envelope::Attribute(_)),
            })
        }
        _ => false,
    }
}

fn lay_out(resource: &Resource, envelope: &Envelope, object: &Json) -> Json {
    match envelope {
        Envelope::Constant(constant) => constant.clone(),
        Envelope::Attribute(name) => {
            let path = resource.identity.get(name).unwrap_or(name);
            let unset = || match resource.fields.get(path).map(|field| &field.ty) {
                Some(Type::Array(_)) => json!([]),
                Some(Type::Object(_) | Type::Map(_)) => json!({}),
                _ => Json::Null,
            };
            json::get(object, path).cloned().unwrap_or_else(unset)
        }
        Envelope::List(item) => Json::Array(vec![lay_out(resource, item, object)]),
        Envelope::Object {
            has_fields,
            members,
        } => {
            let mut entries =
                (object.as_object().filter(|_| *has_fields).cloned()).unwrap_or_default();
            let members =
                (members.iter()).map(|(key, own)| (key.clone(), lay_out(resource, own, object)));
            entries.extend(members.filter(|(_, value)| !value.is_null()));
            entries.into()
        }
    }
}
