//! Equality and pairing of values whose blocks are lists.

use serde_json::Value as Json;
use tfsmith_model::Pairs;

use super::layout::key_of;
use crate::conform::is_long_fraction;
use crate::schema::{Shape, list_key};
use crate::{Attribute, Layout, Presence, Value};

/// Null is no zero, a set has no order, and an unknown is the same as nothing else.
pub(super) fn same(shape: Shape, one: &Value, other: &Value) -> bool {
    one.is_known() && (one == other || in_order(shape, one) == in_order(shape, other))
}

fn in_order(shape: Shape, value: &Value) -> Value {
    match (shape, shape.element(), value) {
        (Shape::Object(block), _, Value::Map(_)) => Value::map(
            (block.iter()).map(|own| (own.name, in_order(own.ty.into(), value.field(own.name)))),
        ),
        (_, Some(entry), Value::Map(entries)) => {
            Value::map(entries.iter().map(|(key, own)| (key, in_order(entry, own))))
        }
        (Shape::Of(ty), Some(item), Value::List(items)) => {
            let mut items = Vec::from_iter(items.iter().map(|own| in_order(item, own)));
            if ty.is_set() {
                items.sort_by_cached_key(|own| format!("{own:?}"));
                items.dedup();
            }
            Value::List(items)
        }
        _ => value.clone(),
    }
}

/// Which of an attribute's `old` blocks each of its `new` ones is. In a list with no keys, an
/// insertion must not hand what the server chose for one item to the next.
pub(super) fn partners(attribute: &Attribute, new: &[Value], old: &[Value]) -> Pairs {
    let block = attribute.ty.block().unwrap_or_default();
    let none = Pairs::new(new.len(), old.len());
    match attribute.layout {
        Layout::Single => none.by_order(),
        Layout::Keyed => {
            let keys = |items: &[Value]| Vec::from_iter(items.iter().map(|own| key_of(block, own)));
            none.by_key(&keys(new), &keys(old))
        }
        Layout::Repeated if has_keys(attribute) => {
            let keys = |items: &[Value], unknown: &str| {
                let key = |item| list_key(block, item).unwrap_or_else(|| unknown.to_owned());
                Vec::from_iter(items.iter().map(key))
            };
            none.by_key(&keys(new, "new"), &keys(old, "old"))
        }
        Layout::Repeated => {
            let parts =
                |items: &[Value]| Vec::from_iter(items.iter().map(|own| settable(block, own)));
            Pairs::of(&parts(new), &parts(old))
        }
    }
}

/// Whether a block with another key is another block, however much else is the same.
pub(super) fn has_keys(attribute: &Attribute) -> bool {
    let mut members = attribute.ty.block().into_iter().flatten();
    attribute.layout == Layout::Keyed || members.any(|own| own.list_key)
}

/// An object without what only the provider sets.
fn settable(block: &[Attribute], object: &Value) -> Value {
    let attributes = (block.iter()).filter(|own| own.presence != Presence::Computed);
    Value::map(
        attributes.map(|own| match (own.ty.block(), object.field(own.name)) {
            (Some(nested), Value::List(items)) => {
                let items = items.iter().map(|item| settable(nested, item));
                (own.name, Value::List(items.collect()))
            }
            (_, value) => (own.name, value.clone()),
        }),
    )
}

/// A plan in which each unknown has the value that it had before, or none.
pub(super) fn without_unknowns(block: &[Attribute], prior: &Value, planned: &Value) -> Value {
    Value::map(block.iter().map(|attribute| {
        let (old, new) = (prior.field(attribute.name), planned.field(attribute.name));
        let value = match (attribute.ty.block(), new) {
            _ if new.is_known() => new.clone(),
            (Some(nested), Value::List(items)) => {
                let pairs = partners(attribute, items, old.items());
                let known = |(index, item): (usize, &Value)| {
                    let old = pairs
                        .partner(index)
                        .map_or(&Value::Null, |own| old.item(own));
                    match item {
                        Value::Null => Value::Null,
                        _ => without_unknowns(nested, old, item),
                    }
                };
                Value::List(items.iter().enumerate().map(known).collect())
            }
            _ => old.clone(),
        };
        (attribute.name, value)
    }))
}

/// JSON in which a fraction that a float would round is text, as the protocol carries it.
pub(super) fn with_all_digits(json: Json) -> Value {
    match json {
        Json::Number(number) if is_long_fraction(number.as_str()) => number.as_str().into(),
        Json::Array(items) => Value::List(items.into_iter().map(with_all_digits).collect()),
        Json::Object(entries) => {
            Value::map((entries.into_iter()).map(|(key, own)| (key, with_all_digits(own))))
        }
        other => other.into(),
    }
}
