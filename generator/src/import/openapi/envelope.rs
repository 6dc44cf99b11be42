//! Tells an object from the envelope or the list that a body holds it in.

use crate::import::names;
use crate::import::schema::{Kind, Shape};

/// The key under which a body holds the object, if the body is only an envelope.
pub(super) fn wrapper<'d>(body: &Shape<'d>, noun: &str) -> Option<&'d str> {
    if ["id", "name"]
        .iter()
        .any(|key| body.properties.contains_key(key))
    {
        return None;
    }
    let is_usual = |key: &str| {
        body.properties.len() == 1
            || [noun, "data", "result"].contains(&names::identifier(key).as_str())
    };
    let holds_object = |key: &str| {
        body.property(key)
            .is_some_and(|inner| inner.kind == Kind::Object && !inner.properties.is_empty())
    };
    body.properties
        .keys()
        .copied()
        .find(|key| is_usual(key) && holds_object(key))
}

pub(super) fn unwrap<'d>(body: Shape<'d>, wrapper: Option<&str>) -> Option<Shape<'d>> {
    match wrapper {
        Some(key) => body.property(key),
        None => Some(body),
    }
}

/// Whether a reply is a list of objects, and not one object that has a list among its properties.
pub(super) fn is_list(reply: Shape<'_>, noun: &str) -> bool {
    let has_id = |object: &Shape| {
        (object.properties.keys()).any(|key| id_names(noun).contains(&names::identifier(key)))
    };
    reply.kind == Kind::Array
        || !has_id(&reply)
            && wrapper(&reply, noun).is_none()
            && listed(reply).is_some_and(|(_, item)| has_id(&item))
}

/// The items of a reply that is a list of objects, or that holds one such list.
pub(super) fn listed(reply: Shape<'_>) -> Option<(Option<&str>, Shape<'_>)> {
    if reply.kind == Kind::Array {
        return Some((None, reply.element()?));
    }
    let lists = reply
        .properties
        .iter()
        .map(|(key, property)| (*key, property.shape()))
        .filter(|(_, list)| list.kind == Kind::Array);
    let mut lists =
        lists.filter(|(key, _)| !["errors", "messages", "included", "links"].contains(key));
    let (key, list) = lists
        .next()
        .filter(|(key, _)| !key.contains('.') && lists.next().is_none())?;
    Some((Some(key), list.element()?))
}

/// What an object's own id is usually called, the likeliest first.
pub(super) fn id_names(noun: &str) -> [String; 6] {
    [
        "id",
        &format!("{noun}_id"),
        "uuid",
        &format!("{noun}_uuid"),
        "uid",
        "pk",
    ]
    .map(str::to_owned)
}
