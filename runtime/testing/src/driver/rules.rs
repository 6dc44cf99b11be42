//! What Terraform demands of a provider that does not ask to be forgiven as the Go SDK is.
//!
//! Each function gives a line for each place that breaks a rule.

use tfsmith_model::{Type, Value, path};
use tfsmith_protocol::{Attribute, Block, Nesting};

use super::difference::{exact_differences, show};

/// An attribute is planned as it is configured or as it was, unless the provider may choose it.
pub fn of_plan(block: &Block, prior: &Value, config: &Value, planned: &Value) -> Vec<String> {
    let mut broken = Vec::new();
    object(&block.attributes, [prior, config, planned], "", &mut broken);
    for nested in &block.blocks {
        let [config, planned] = [config, planned].map(|side| side.field(&nested.name));
        if nested.nesting == Nesting::Single && config != planned {
            broken.push(format!(
                "`{}` is not planned as it is configured",
                nested.name
            ));
        }
    }
    broken
}

fn object(attributes: &[Attribute], sides: [&Value; 3], above: &str, broken: &mut Vec<String>) {
    for attribute in attributes {
        let sides @ [prior, config, planned] = sides.map(|side| side.field(&attribute.name));
        let path = path::join(above, &attribute.name);
        let is_as = |other: &Value| is_same(&attribute.ty, planned, other);
        let is_allowed = match attribute.write_only {
            true => planned.is_null(),
            false if config.is_null() => planned.is_null() || attribute.computed,
            false => is_as(config) || (!prior.is_null() && is_as(prior)),
        };
        if !is_allowed && !members(attribute, sides, &path, broken) {
            let (config, planned) = (show(config), show(planned));
            broken.push(format!(
                "`{path}` is configured as {config}, and planned as {planned}"
            ));
        }
    }
}

/// Holds each nested object to the rules. Tells whether the plan has the configured objects at all.
fn members(
    attribute: &Attribute,
    sides: [&Value; 3],
    path: &str,
    broken: &mut Vec<String>,
) -> bool {
    let (Some(nested), [_, config, planned]) = (&attribute.nested, sides) else {
        return false;
    };
    let mut check =
        |sides, step: &str| object(&nested.attributes, sides, &path::join(path, step), broken);
    match (nested.nesting, config, planned) {
        (Nesting::Single, Value::Map(_), Value::Map(_)) => check(sides, ""),
        (Nesting::Map, Value::Map(ours), Value::Map(theirs)) if ours.keys().eq(theirs.keys()) => {
            (ours.keys()).for_each(|key| check(sides.map(|side| side.field(key)), key));
        }
        (nesting, Value::List(ours), Value::List(theirs)) if ours.len() == theirs.len() => {
            // Nothing says which member of a set is which.
            for index in (0..ours.len()).filter(|_| nesting == Nesting::List) {
                check(sides.map(|side| side.item(index)), &index.to_string());
            }
        }
        _ => return false,
    }
    true
}

/// To this rule, one unknown is as good as another.
fn is_same(ty: &Type, one: &Value, other: &Value) -> bool {
    let nulls =
        |value: &Value| matches!(value, Value::Null | Value::Unknown).then(|| value.clone());
    nulls(one) == nulls(other) && exact_differences(ty, one, other).is_empty()
}

/// A result is known throughout, and has each value that its plan knew.
pub fn of_result(ty: &Type, planned: &Value, result: &Value) -> Vec<String> {
    let mut broken =
        Vec::from_iter((!result.is_known()).then(|| "it leaves unknown values".to_owned()));
    follow(ty, planned, result, "", &mut broken);
    broken
}

fn follow(ty: &Type, planned: &Value, result: &Value, path: &str, broken: &mut Vec<String>) {
    let mut below = |ty: &Type, step: &str, planned: &Value, result: &Value| {
        follow(ty, planned, result, &path::join(path, step), broken);
    };
    let is_kept = match (ty, planned, result) {
        (_, Value::Unknown, _) => true,
        (Type::Object(members), Value::Map(_), Value::Map(_)) => {
            (members.iter())
                .for_each(|(name, ty)| below(ty, name, planned.field(name), result.field(name)));
            true
        }
        (Type::Map(entry), Value::Map(ours), Value::Map(theirs))
            if ours.keys().eq(theirs.keys()) =>
        {
            (ours.iter()).for_each(|(key, own)| below(entry, key, own, result.field(key)));
            true
        }
        (Type::List(item), Value::List(ours), Value::List(theirs))
            if ours.len() == theirs.len() =>
        {
            for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                below(item, &index.to_string(), ours, theirs);
            }
            true
        }
        (Type::Set(member), Value::List(ours), Value::List(theirs)) => {
            let fits = |ours, theirs| of_result(member, ours, theirs).is_empty();
            theirs.len() <= ours.len()
                && ours
                    .iter()
                    .all(|own| theirs.iter().any(|their| fits(own, their)))
                && theirs
                    .iter()
                    .all(|their| ours.iter().any(|own| fits(own, their)))
        }
        _ => is_same(ty, planned, result),
    };
    if !is_kept {
        let (planned, result) = (show(planned), show(result));
        broken.push(format!(
            "`{path}` was planned as {planned}, and is {result}"
        ));
    }
}
