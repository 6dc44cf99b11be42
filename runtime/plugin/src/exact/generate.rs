//! The configuration that `terraform plan -generate-config-out` writes for an imported object.

use crate::path::children;
use crate::typing::Rules;
use crate::{Attribute, Layout, Presence, Value};

pub(super) fn configuration(typing: &dyn Rules, block: &[Attribute], state: &mut Value) {
    if !block.iter().any(|own| own.name == "id") {
        state.put("id", Value::Null);
    }
    keep_valid(block, state);
    crate::rivals::keep_one(typing, block, state);
}

/// A server may hold what it would not take, such as 0 for a limit that starts at 1.
fn keep_valid(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        let Some(value) = entries.get_mut(attribute.name) else {
            continue;
        };
        let is_dropped = match attribute.presence {
            Presence::Computed => true,
            Presence::Required => false,
            Presence::Optional | Presence::OptionalComputed => !is_valid(attribute, value),
        };
        if is_dropped {
            *value = Value::Null;
        } else if let (Some(nested), Value::List(items)) = (attribute.ty.block(), value) {
            items.iter_mut().for_each(|item| keep_valid(nested, item));
        }
    }
}

fn is_valid(attribute: &Attribute, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::List(items) if items.len() < attribute.min_items as usize => false,
        // A server may show a union that is not set as an object of no variant.
        Value::List(items) if attribute.layout == Layout::Single => {
            let members = attribute.ty.members().into_iter().flatten();
            let variants = Vec::from_iter(members.filter(|own| own.variant));
            let is_chosen =
                |own: &&Attribute| items.iter().any(|item| !item.field(own.name).is_null());
            variants.is_empty() || variants.iter().any(is_chosen)
        }
        _ if attribute.ty.members().is_some() => true,
        Value::List(_) => children(value).all(|item| {
            is_valid(
                &Attribute {
                    min_items: 0,
                    ..*attribute
                },
                item,
            )
        }),
        _ => attribute.check(value).is_ok(),
    }
}
