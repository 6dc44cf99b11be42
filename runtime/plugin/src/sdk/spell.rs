//! The last step of a plan: null, empty and unknown as the SDK writes them.
//!
//! They mean the same to a handler, but a module can tell them apart. The SDK plans on flat text,
//! where an empty value leaves no trace, and then takes empty text and lists back from the
//! configuration. It cannot do so within a set, so it writes out all of a new member.

use std::collections::HashSet;

use super::fingerprint::member_key;
use crate::path::children;
use crate::{Attribute, Type, Value};

/// What one part of a plan was made from.
#[derive(Clone, Copy)]
struct Origin<'a> {
    prior: &'a Value,
    /// `None` in a new member of a set.
    config: Option<&'a Value>,
}

const NEW_MEMBER: Origin = Origin {
    prior: &Value::Null,
    config: None,
};

impl<'a> Origin<'a> {
    fn part(self, of: impl Fn(&'a Value) -> &'a Value) -> Self {
        Self {
            prior: of(self.prior),
            config: self.config.map(of),
        }
    }
}

pub(super) fn spell(block: &[Attribute], prior: &Value, config: &Value, planned: &mut Value) {
    let config = Some(config);
    object(block, Origin { prior, config }, planned);
}

fn object(block: &[Attribute], origin: Origin, planned: &mut Value) {
    let Value::Map(entries) = planned else { return };
    for attribute in block.iter().filter(|own| !own.write_only) {
        if let Some(planned) = entries.get_mut(attribute.name) {
            value(
                attribute,
                origin.part(|own| own.field(attribute.name)),
                planned,
            );
        }
    }
}

fn value(attribute: &Attribute, origin: Origin, planned: &mut Value) {
    if is_blank(planned) {
        if origin.prior.is_null() && !attribute.is_block() {
            *planned = blank(attribute, origin);
        }
        return;
    }
    let holds_values = attribute.ty.block().is_none() || attribute.as_attribute;
    if holds_values && children(planned).any(Value::is_unknown) {
        *planned = Value::Unknown;
    }
    match (attribute.ty, planned) {
        (Type::BlockList(block), Value::List(items)) => {
            for (index, planned) in items.iter_mut().enumerate() {
                item(block, origin.part(|own| own.item(index)), planned);
            }
        }
        (Type::BlockSet(block), Value::List(members)) => {
            let key = |member: &Value| member_key(attribute, member);
            let kept: HashSet<_> = origin.prior.items().iter().filter_map(key).collect();
            for member in members {
                if key(member).is_none_or(|key| !kept.contains(&key)) {
                    object(block, NEW_MEMBER, member);
                }
            }
        }
        // Empty text in a computed place is "not known yet", for an entry too.
        (Type::Map(Type::String), Value::Map(entries)) if attribute.is_computed() => {
            for (key, entry) in entries.iter_mut().filter(|(_, entry)| is_blank(entry)) {
                let origin = origin.part(|own| own.field(key));
                if origin.prior.is_null() && origin.config.is_none_or(Value::is_null) {
                    *entry = Value::Unknown;
                }
            }
        }
        _ => {}
    }
}

/// Of a new item with nothing in it only the count is written, so it has no sets of blocks.
fn item(block: &[Attribute], origin: Origin, planned: &mut Value) {
    let is_bare =
        origin.prior.is_null() && origin.config.is_some() && children(planned).all(is_blank);
    object(block, origin, planned);
    if is_bare && !block.iter().any(Attribute::is_computed) {
        for set in block
            .iter()
            .filter(|own| matches!(own.ty, Type::BlockSet(_)))
        {
            planned.put(set.name, Value::Null);
        }
    }
}

/// Unlike zero and false, these are no text at all.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        _ => false,
    }
}

/// A blank value where there was none. On create, what is null and computed is then unknown.
fn blank(attribute: &Attribute, origin: Origin) -> Value {
    match (attribute.ty, origin.config) {
        (Type::String | Type::List(_), Some(config)) if is_blank(config) => config.clone(),
        (Type::BlockList(_), Some(config)) if attribute.as_attribute && is_blank(config) => {
            config.clone()
        }
        (Type::Map(_), Some(_)) if attribute.is_computed() => Value::Unknown,
        (_, Some(_)) => Value::Null,
        (Type::List(_) | Type::Map(_), None) if attribute.is_computed() => Value::Unknown,
        (Type::Map(_) | Type::Int | Type::Float | Type::Bool, None) => Value::Null,
        (ty, None) => ty.zero(),
    }
}
