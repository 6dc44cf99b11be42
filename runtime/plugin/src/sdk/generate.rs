//! The configuration that `terraform plan -generate-config-out` writes for an imported object.

use super::Sdk;
use crate::{Attribute, Presence, Value, rivals};

pub(super) fn configuration(typing: &Sdk, block: &[Attribute], values: &mut Value) {
    values.put("id", Value::Null);
    keep_configurable(block, values);
    rivals::keep_one(typing, block, values);
}

fn keep_configurable(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        let Some(value) = entries.get_mut(attribute.name) else {
            continue;
        };
        let is_noise = attribute.deprecated.is_some() || *value == Value::from("");
        if attribute.presence == Presence::Computed
            || (is_noise && attribute.presence != Presence::Required)
        {
            *value = attribute.absent();
        } else if let (Some(nested), Value::List(items)) = (attribute.ty.block(), value) {
            (items.iter_mut()).for_each(|item| keep_configurable(nested, item));
        }
    }
}
