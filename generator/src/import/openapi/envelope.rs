//! Tells an object from the envelope or the list that a body holds it in.

use crate::import::names;
use crate::import::schema::{Kind, Shape};
use crate::model::path;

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
            || noun.ends_with(&format!("_{}", names::identifier(key)))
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

/// The object in a body, whether that wraps it or not.
pub(super) fn object_in<'d>(body: Shape<'d>, noun: &str) -> Shape<'d> {
    (wrapper(&body, noun).and_then(|key| body.property(key))).unwrap_or(body)
}

/// Whether two objects are of one type. Many documents repeat a schema in each place.
pub(super) fn resembles(one: &Shape, other: &Shape) -> bool {
    let shared = (one.properties.keys())
        .filter(|key| other.properties.contains_key(*key))
        .count();
    one.is(other)
        || (shared >= 5 && 10 * shared >= 9 * one.properties.len().max(other.properties.len()))
}

/// Whether a reply is a list of objects, and not one object that has a list among its properties.
pub(super) fn is_list(reply: Shape<'_>, noun: &str) -> bool {
    let has_id = |object: &Shape| {
        (object.properties.keys()).any(|key| id_names(noun).contains(&names::identifier(key)))
    };
    reply.kind == Kind::Array
        || !has_id(&reply)
            && wrapper(&reply, noun).is_none()
            && listed(reply, noun).is_some_and(|(_, item)| has_id(&item))
}

/// The dotted path to the items of a reply that is a list or that holds one, and those items.
pub(super) fn listed<'d>(reply: Shape<'d>, noun: &str) -> Option<(String, Shape<'d>)> {
    #[rustfmt::skip]
    const USUAL: &[&str] = &[
        "items", "data", "results", "result", "value", "values", "records", "content", "elements", "entries", "objects", "keys",
    ];
    const BESIDE: &[&str] = &["errors", "messages", "warnings", "included", "links"];
    if reply.kind == Kind::Array {
        return Some((String::new(), reply.element()?));
    }
    let properties = (reply.properties.iter())
        .filter(|(key, _)| !BESIDE.contains(key) && !key.contains('.'))
        .map(|(key, property)| (*key, property.shape()));
    let (lists, others): (Vec<_>, Vec<_>) =
        properties.partition(|(_, own)| own.kind == Kind::Array);
    let is_named = |key: &str| names::singular(key) == noun;
    let (key, list) = match &lists[..] {
        [only] => only,
        [] => {
            let is_holder = |key: &str| {
                is_named(key) || ["data", "result", "response", "_embedded"].contains(&key)
            };
            let (key, holder) = others
                .into_iter()
                .find(|(key, own)| is_holder(key) && own.kind == Kind::Object)?;
            let is_nested = holder
                .properties
                .values()
                .any(|own| own.shape().kind == Kind::Array);
            let (below, item) = listed(
                Some(holder).filter(|own| is_nested && !own.properties.contains_key("id"))?,
                noun,
            )?;
            return Some((path::join(key, &below), item));
        }
        _ => (lists.iter().find(|(key, _)| is_named(key)))
            .or_else(|| lists.iter().find(|(key, _)| USUAL.contains(key)))?,
    };
    Some(((*key).to_owned(), list.element()?))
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
