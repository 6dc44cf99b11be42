//! What a plan must know of which fields are ours.

use tfsmith_plugin::{Attribute, Layout, Plan, Presence, Result, Type, Value};
use tfsmith_rest::{Json, JsonShape, RestResource, from_json, path};

use super::claim::{Claim, NOTE};

pub(crate) fn adjust_plan(resource: &RestResource, plan: &mut Plan) -> Result<()> {
    if plan.is_create() {
        return Ok(());
    }
    match Claim::in_note(plan.note(NOTE)) {
        Some(claim) => give_up_defaulted(plan, "", JsonShape::of(resource), &claim),
        None => keep_found(resource.schema.attributes, plan),
    }
}

/// A plan keeps the value of a computed attribute that is not configured. If that value is ours, it
/// has just left the configuration, and an apply must give it up.
fn give_up_defaulted(plan: &mut Plan, object: &str, shape: JsonShape, claim: &Claim) -> Result<()> {
    for field in shape.fields() {
        let Some(claim) = claim.field(field.key) else {
            if let Some(attribute) = field.attribute {
                open_unassigned(plan, &path::join(object, attribute.name), attribute)?;
            }
            continue;
        };
        let Some(attribute) = field.attribute else {
            give_up_defaulted(plan, object, field.shape, claim)?;
            continue;
        };
        let path = path::join(object, attribute.name);
        match (plan.config(&path), attribute.ty, attribute.layout) {
            (Value::Null, ..) if attribute.presence == Presence::OptionalComputed => {
                reset(plan, &path, attribute)?;
            }
            (Value::List(_), Type::BlockList(_), _) | (Value::List(_), _, Layout::Keyed) => {
                for (index, item) in plan.get(&path).items().to_vec().iter().enumerate() {
                    if let Some((shape, claim)) = block_of(attribute, item, field.shape, claim) {
                        give_up_defaulted(plan, &format!("{path}.{index}"), shape, claim)?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A change beside it may make the server assign a value, as a Service's `type` does a node port.
fn open_unassigned(plan: &mut Plan, path: &str, attribute: &Attribute) -> Result<()> {
    let is_assigned =
        attribute.presence == Presence::OptionalComputed && attribute.default.is_none();
    if is_assigned && plan.get(path).is_null() && plan.has_change(path::split_first(path).0) {
        plan.set(path, Value::Unknown)?;
        plan.change_in_place(path)?;
    }
    Ok(())
}

/// The shape of one of an attribute's blocks, and our part of it.
fn block_of<'c>(
    attribute: &Attribute,
    item: &Value,
    shape: JsonShape,
    claim: &'c Claim,
) -> Option<(JsonShape, &'c Claim)> {
    match (attribute.layout, claim) {
        (Layout::Single, _) => Some((shape, claim)),
        (Layout::Keyed, _) => {
            let key = item.field(attribute.ty.members()?.first()?.name).to_text();
            Some((shape.below(&key), claim.field(&key)?))
        }
        (Layout::Repeated, Claim::Items(claims)) => {
            let shape = shape.item();
            let has = |(name, part): (&String, &Json)| {
                let attribute = shape.field(name).and_then(|own| own.attribute);
                let own = attribute.map_or(&Value::Null, |own| item.field(own.name));
                own.is_null() || own.to_text() == from_json(part).to_text()
            };
            let is_it = |key: &Json| key.as_object().is_some_and(|parts| parts.iter().all(has));
            let (_, claim) = claims.iter().find(|(key, _)| is_it(key))?;
            Some((shape, claim))
        }
        (Layout::Repeated, _) => None,
    }
}

fn reset(plan: &mut Plan, path: &str, attribute: &Attribute) -> Result<()> {
    let default = attribute.default_value();
    if !default.is_null() && default != *plan.prior(path) {
        return plan.set(path, default);
    }
    if attribute.force_new {
        return Ok(());
    }
    // The value may well stay, but only a change makes Terraform apply.
    plan.set(path, Value::Unknown)?;
    plan.change_in_place(path)
}

/// After an import, state has all of someone else's object. What the configuration leaves out of
/// that stays as it is, so there is nothing to do for as long as the rest agrees.
fn keep_found(attributes: &[Attribute], plan: &mut Plan) -> Result<()> {
    let changed = Vec::from_iter(attributes.iter().filter(|own| plan.has_change(own.name)));
    // Terraform lets a plan keep a value only where one is configured.
    let agrees = |own: &&Attribute| {
        !plan.config(own.name).is_null()
            && is_within(own.ty, plan.get(own.name), plan.prior(own.name))
    };
    if changed.iter().all(agrees) {
        return changed.iter().try_for_each(|own| plan.keep_prior(own.name));
    }
    // The first write removes nothing, so what state has beyond the configuration is no cause to replace.
    let spared = Vec::from_iter(changed.into_iter().filter(|own| {
        agrees(own) || plan.get(own.name).is_null() || plan.prior(own.name).is_null()
    }));
    plan.take_configured_spellings();
    spared
        .iter()
        .try_for_each(|own| plan.change_in_place(own.name))
}

/// Whether to apply `planned` would leave `held` as it is.
fn is_within(ty: Type, planned: &Value, held: &Value) -> bool {
    let in_any = |ty: Type, items: &[Value]| {
        (items.iter()).all(|own| held.items().iter().any(|other| is_within(ty, own, other)))
    };
    match (ty, planned) {
        (_, Value::Null) => true,
        _ if !planned.is_known() || held.is_null() => false,
        (Type::Object(block), _) => (block.iter())
            .all(|own| is_within(own.ty, planned.field(own.name), held.field(own.name))),
        (Type::Map(entry), Value::Map(entries)) => {
            let is_held = |key: &String| held.entries().contains_key(key);
            (entries.iter())
                .all(|(key, own)| is_held(key) && is_within(*entry, own, held.field(key)))
        }
        (Type::Set(item), Value::List(items)) => in_any(*item, items),
        (Type::BlockSet(block), Value::List(items)) => in_any(Type::Object(block), items),
        (Type::BlockList(block), Value::List(items)) if block.iter().any(|own| own.list_key) => {
            in_any(Type::Object(block), items)
        }
        (Type::BlockList(block), Value::List(items)) => {
            let mut pairs = items.iter().zip(held.items());
            items.len() == held.items().len()
                && pairs.all(|(own, other)| is_within(Type::Object(block), own, other))
        }
        _ => planned == held,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_configuration_may_say_less_than_was_found_and_nothing_else() {
        static PORT: [Attribute; 2] = [
            Attribute::new("name", Type::String).list_key(),
            Attribute::new("open", Type::Bool),
        ];
        let held = json!([{ "name": "a", "open": true }, { "name": "b", "open": null }]);
        for (planned, agrees) in [
            (json!([{ "name": "a" }]), true),
            (
                json!([{ "name": "b" }, { "name": "a", "open": true }]),
                true,
            ),
            (json!([{ "name": "c" }]), false),
            (json!([{ "name": "a", "open": false }]), false),
            (json!([{ "name": "b", "open": false }]), false),
        ] {
            let [ours, theirs] = [&planned, &held].map(from_json);
            assert_eq!(
                is_within(Type::BlockList(&PORT), &ours, &theirs),
                agrees,
                "{planned}"
            );
        }
    }
}
