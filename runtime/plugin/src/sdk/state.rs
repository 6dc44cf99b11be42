//! From a plan to what a handler reads, and from what it wrote to state.

use std::collections::{BTreeSet, HashMap};

use super::fingerprint::{equivalent, member_key};
use super::order::order_all;
use crate::schema::Shape;
use crate::typing::Views;
use crate::{Attribute, Normalize, Type, Value};

pub(super) fn views(
    block: &[Attribute],
    mut prior: Value,
    planned: &Value,
    mut config: Value,
) -> Views {
    let mut planned = settle(Shape::Object(block), &prior, planned);
    let mut current = planned.clone();
    restore(block, &[&config], vec![(&prior, &mut current)]);
    for object in [&mut prior, &mut config, &mut planned, &mut current] {
        order_all(block, object);
    }
    Views {
        prior,
        config,
        planned,
        current,
    }
}

/// The plan with nothing unknown: an unknown keeps its prior value, and a removed primitive is zero.
fn settle(shape: Shape, prior: &Value, planned: &Value) -> Value {
    match (shape, planned) {
        (Shape::Object(block), _) => Value::map(block.iter().map(|attribute| {
            let (name, shape) = (attribute.name, Shape::Of(attribute.ty));
            match settle(shape, prior.field(name), planned.field(name)) {
                Value::Null if attribute.is_block() => (name, attribute.ty.zero()),
                value => (name, value),
            }
        })),
        (_, Value::Unknown) => prior.clone(),
        (Shape::Of(ty), Value::Null) if !prior.is_null() => ty.zero(),
        (Shape::Of(Type::Map(entry)), Value::Map(entries)) => Value::map(
            (entries.iter())
                .map(|(key, value)| match (value, prior.field(key)) {
                    // A new entry of empty text is planned so.
                    (Value::Unknown, Value::Null) => (key, entry.zero()),
                    (value, prior) => (key, settle(Shape::Of(*entry), prior, value)),
                })
                .filter(|(_, value)| !value.is_null()),
        ),
        (Shape::Of(ty), Value::List(items)) => {
            let element = shape.element().unwrap_or(shape);
            let prior = if ty.is_set() { &Value::Null } else { prior };
            let items = items.iter().enumerate();
            let settled = items.map(|(index, item)| settle(element, prior.item(index), item));
            Value::List(settled.filter(|item| !item.is_null()).collect())
        }
        _ => planned.clone(),
    }
}

/// Puts back what the user wrote wherever a normalizer made a changed value.
///
/// It takes all objects of one block at once, since members of a set cannot be paired by position.
fn restore(block: &[Attribute], configs: &[&Value], mut objects: Vec<(&Value, &mut Value)>) {
    for attribute in block {
        if attribute.normalize.is_none() && attribute.ty.block().is_none() {
            continue;
        }
        let configs = configs
            .iter()
            .flat_map(|config| parts(config.field(attribute.name)));
        let mut changed = Vec::new();
        for (prior, object) in &mut objects {
            let prior = prior.field(attribute.name);
            let Value::Map(entries) = object else {
                continue;
            };
            match entries.get_mut(attribute.name) {
                Some(value) if value == prior => {}
                Some(Value::List(items)) => changed.extend(
                    (items.iter_mut().enumerate()).map(|(index, item)| (prior.item(index), item)),
                ),
                value => changed.extend(value.map(|value| (prior, value))),
            }
        }
        if let Some(nested) = attribute.ty.block() {
            restore(nested, &configs.collect::<Vec<_>>(), changed);
        } else if let Some(normalize) = attribute.normalize {
            let originals = by_normal_form(normalize, configs);
            for (_, value) in changed {
                if let Some(original) = originals.get(&value.to_text()).filter(|_| is_leaf(value)) {
                    *value = (*original).clone();
                }
            }
        }
    }
}

fn parts(value: &Value) -> &[Value] {
    match value {
        Value::List(items) => items,
        other => std::slice::from_ref(other),
    }
}

fn is_leaf(value: &Value) -> bool {
    !matches!(
        value,
        Value::Null | Value::Unknown | Value::List(_) | Value::Map(_)
    )
}

fn by_normal_form<'a>(
    normalize: Normalize,
    values: impl Iterator<Item = &'a Value>,
) -> HashMap<String, &'a Value> {
    (values.filter(|value| is_leaf(value)))
        .map(|value| (normalize(value).to_text(), value))
        .collect()
}

/// The SDK stores a set that was wholly known as it was planned. Only the next read shows the server's.
pub(super) fn keep_known_sets(block: &[Attribute], planned: &Value, state: &mut Value) {
    let Value::Map(entries) = state else { return };
    for attribute in block {
        let planned = planned.field(attribute.name);
        match (attribute.ty, entries.get_mut(attribute.name)) {
            (ty, Some(set)) if ty.is_set() && !planned.is_null() && planned.is_known() => {
                set.clone_from(planned);
            }
            (Type::BlockList(nested), Some(Value::List(items)))
                if items.len() == planned.items().len() =>
            {
                for (item, planned) in items.iter_mut().zip(planned.items()) {
                    keep_known_sets(nested, planned, item);
                }
            }
            _ => {}
        }
    }
}

/// After apply, an empty collection is null where the plan said null, and the other way round.
pub(super) fn follow_plan(shape: Shape, planned: &Value, state: &mut Value) {
    match (shape, state) {
        (Shape::Object(block), Value::Map(entries)) => {
            for attribute in block {
                if let Some(value) = entries.get_mut(attribute.name) {
                    let planned = planned.field(attribute.name);
                    if has_same_keys(attribute, planned, value) {
                        value.clone_from(planned);
                    }
                    follow_plan(Shape::Of(attribute.ty), planned, value);
                    if let (Type::BlockSet(block), Value::List(members)) = (attribute.ty, value) {
                        for member in members {
                            blank_unset_text(block, member);
                        }
                    }
                }
            }
        }
        (Shape::Object(_), _) => {}
        (Shape::Of(ty), _) if ty.is_primitive() || planned.is_unknown() => {}
        (Shape::Of(ty), state)
            if (state.is_empty() || ty.is_set()) && equivalent(shape, planned, state) =>
        {
            state.clone_from(planned);
        }
        (Shape::Of(Type::BlockList(block)), Value::List(items))
            if items.len() == planned.items().len() =>
        {
            for (item, planned) in items.iter_mut().zip(planned.items()) {
                follow_plan(Shape::Object(block), planned, item);
            }
        }
        _ => {}
    }
}

/// The SDK stores a set member's unset text as `""`, which Terraform orders otherwise than null.
fn blank_unset_text(block: &[Attribute], member: &mut Value) {
    let Value::Map(entries) = member else { return };
    for attribute in block {
        match (attribute.ty, entries.get_mut(attribute.name)) {
            (Type::String, Some(value @ Value::Null)) if !attribute.write_only => {
                *value = "".into()
            }
            (Type::BlockList(nested) | Type::BlockSet(nested), Some(Value::List(items))) => {
                items
                    .iter_mut()
                    .for_each(|item| blank_unset_text(nested, item));
            }
            _ => {}
        }
    }
}

/// Whether a set that identifies its own members came back as planned, if in another spelling.
fn has_same_keys(set: &Attribute, planned: &Value, state: &Value) -> bool {
    set.set_key.is_some_and(|_| {
        let key = |member: &Value| member_key(set, member);
        let keys = |value: &Value| value.items().iter().map(key).collect::<BTreeSet<_>>();
        planned.is_known() && keys(planned) == keys(state)
    })
}
