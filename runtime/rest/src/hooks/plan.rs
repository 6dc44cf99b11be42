//! Steps that adjust a plan.

use std::collections::BTreeSet;

use tfsmith_plugin::{Presence, Type};

use crate::engine::DELETION_POLICY;
use crate::hook::prelude::*;

/// Plans an unconfigured `deletion_policy` as the provider's, or else as `default`.
#[hook(fields("deletion_policy"))]
pub fn plan_deletion_policy(client: &Client, plan: &mut Plan, default: &str) -> Result<()> {
    if !plan.config(DELETION_POLICY).is_null() {
        return Ok(());
    }
    if client.is_pending(DELETION_POLICY) {
        return plan.set(DELETION_POLICY, Value::Unknown);
    }
    let policy = client.default_for(DELETION_POLICY);
    plan.set(DELETION_POLICY, policy.as_deref().unwrap_or(default))
}

/// Plans the provider's setting of the same name for an attribute that has no value.
/// An object that exists keeps the value that it has.
#[hook]
pub fn plan_platform_default(client: &Client, plan: &mut Plan, field: Field) -> Result<()> {
    if !plan.get(field).is_empty() || !plan.config(field).is_known() {
        return Ok(());
    }
    if client.is_pending(field) {
        return plan.set(field, Value::Unknown);
    }
    let default = client
        .default_for(field)
        .with_context(|| format!("{field} is not set: set it here or in the provider block"))?;
    plan.set(field, default)
}

/// Plans no change to a top-level list that has the same items in another order.
#[hook]
pub fn plan_unordered_list(_client: &Client, plan: &mut Plan, field: Field) -> Result<()> {
    let Some(attribute) = plan
        .schema()
        .attributes
        .iter()
        .find(|attribute| attribute.name == field)
    else {
        bail!("the schema has no attribute {field}");
    };
    if plan.is_create() || !plan.has_change(field) || !plan.config(field).is_known() {
        return Ok(());
    }
    let members = |list: &Value| -> BTreeSet<String> {
        list.items()
            .iter()
            .map(|item| settable_part(attribute.ty, item).to_string())
            .collect()
    };
    if members(plan.prior(field)) == members(plan.get(field)) {
        plan.keep_prior(field)?;
    }
    Ok(())
}

/// An item of a collection of this type, without what is empty and what only the server sets.
fn settable_part(collection: Type, item: &Value) -> Json {
    let (Type::BlockList(block) | Type::BlockSet(block)) = collection else {
        return to_json(item);
    };
    let settable = block
        .iter()
        .filter(|attribute| attribute.presence != Presence::Computed);
    let fields = settable.filter_map(|attribute| {
        let json = match item.at(attribute.name) {
            value if value.is_empty() => return None,
            Value::List(items) => items
                .iter()
                .map(|item| settable_part(attribute.ty, item))
                .collect(),
            value => to_json(value),
        };
        Some((attribute.name, json))
    });
    fields.collect()
}

/// Replaces the object when a number falls, for an API that can only raise it.
#[hook]
pub fn replace_if_smaller(_client: &Client, plan: &mut Plan, field: Field) -> Result<()> {
    if plan.get(field).is_known() && plan.get(field).as_int() < plan.prior(field).as_int() {
        plan.force_replace(field);
    }
    Ok(())
}
