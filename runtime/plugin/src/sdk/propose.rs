//! The first step of a plan: the configuration, completed from defaults and from state.

use std::collections::{BTreeMap, HashMap};

use super::Sdk;
use super::fingerprint::member_key;
use crate::path::{Path, Step};
use crate::{Attribute, Presence, Type, Value};

/// Applies defaults and normalizers, and gives unset computed attributes their prior values.
pub(super) fn propose(typing: &Sdk, block: &[Attribute], prior: &Value, config: &Value) -> Value {
    if config.is_unknown() {
        return Value::Unknown;
    }
    Value::map(block.iter().map(|attribute| {
        let name = attribute.name;
        (
            name,
            propose_attribute(typing, attribute, prior.field(name), config.field(name)),
        )
    }))
}

/// What is proposed for a block that the configuration no longer has.
pub(super) fn left_out(block: &[Attribute], prior: &Value) -> Value {
    Value::map((block.iter()).map(|own| (own.name, unset(own, prior.field(own.name)))))
}

fn unset(attribute: &Attribute, prior: &Value) -> Value {
    match attribute.default {
        _ if attribute.write_only => Value::Null,
        _ if attribute.is_computed() => prior.clone(),
        Some(default) => normalized(attribute, &default.into()),
        None => Value::Null,
    }
}

fn propose_attribute(typing: &Sdk, attribute: &Attribute, prior: &Value, config: &Value) -> Value {
    if attribute.write_only || config.is_null() || is_left_to_provider(attribute, config) {
        return unset(attribute, prior);
    }
    match (attribute.ty, config) {
        (Type::BlockList(block), Value::List(items)) => Value::List(
            (items.iter().enumerate())
                .map(|(index, item)| propose(typing, block, prior.item(index), item))
                .collect(),
        ),
        (Type::BlockSet(block), Value::List(members)) => Value::List(propose_members(
            typing,
            attribute,
            block,
            prior.items(),
            members,
        )),
        _ => normalized(attribute, config),
    }
}

/// The SDK takes `""` for unset here.
fn is_left_to_provider(attribute: &Attribute, config: &Value) -> bool {
    attribute.is_computed()
        && (!attribute.is_set(config) || matches!(config, Value::String(text) if text.is_empty()))
}

fn normalized(attribute: &Attribute, value: &Value) -> Value {
    match (value, attribute.normalize) {
        (Value::List(items), _) => Value::List(
            items
                .iter()
                .map(|item| normalized(attribute, item))
                .collect(),
        ),
        (Value::Map(entries), _) => Value::map(
            (entries.iter().filter(|(_, entry)| !entry.is_null()))
                .map(|(key, entry)| (key, normalized(attribute, entry))),
        ),
        (Value::Null | Value::Unknown, _) | (_, None) => value.clone(),
        (_, Some(normalize)) => normalize(value),
    }
}

/// Pairs each configured member with a prior one that differs only where the provider may choose.
///
/// Members that leave the same attributes open share one index of the prior members, so the work
/// grows with the size of the set and not with its square.
fn propose_members(
    typing: &Sdk,
    set: &Attribute,
    block: &[Attribute],
    prior: &[Value],
    config: &[Value],
) -> Vec<Value> {
    let mut proposed: Vec<_> = config
        .iter()
        .map(|m| propose(typing, block, &Value::Null, m))
        .collect();
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (position, member) in config.iter().enumerate() {
        let mut open = Vec::new();
        open_paths(block, member, &mut Path::default(), &mut open);
        // The most specific members choose first.
        groups.entry((open.len(), open)).or_default().push(position);
    }

    let mut taken = vec![false; prior.len()];
    for ((_, open), positions) in groups {
        let mut candidates = HashMap::<_, Vec<usize>>::new();
        for (index, member) in prior.iter().enumerate().filter(|(index, _)| !taken[*index]) {
            let mut member = member.clone();
            for path in &open {
                if let Some(value) = path.get_mut(&mut member) {
                    *value = Value::Null;
                }
            }
            candidates
                .entry(member_key(set, &member))
                .or_default()
                .push(index);
        }
        for position in positions {
            let key = member_key(set, &proposed[position]);
            // The SDK's key has zero for what is left open, so only Terraform can pair the others.
            let is_paired = |index: &mut usize| {
                !typing.respells_plans
                    || member_key(set, &prior[*index]) == key
                    || follows_from(block, &prior[*index], &config[position])
            };
            if let Some(index) = (candidates.get_mut(&key)).and_then(|own| own.pop_if(is_paired)) {
                taken[index] = true;
                proposed[position] = propose(typing, block, &prior[index], &config[position]);
            }
        }
    }
    proposed
}

/// Whether Terraform takes `prior` for the member that `config` made. To it, null is not zero.
fn follows_from(block: &[Attribute], prior: &Value, config: &Value) -> bool {
    block.iter().all(|attribute| {
        let (old, new) = (prior.field(attribute.name), config.field(attribute.name));
        match attribute.ty {
            Type::BlockList(nested) if attribute.is_block() => {
                old.items().len() == new.items().len()
                    && (old.items().iter().zip(new.items()))
                        .all(|(old, new)| follows_from(nested, old, new))
            }
            _ => old == new || (attribute.is_computed() && new.is_null()),
        }
    })
}

/// Collects the attributes that `config` could set and leaves to the provider.
fn open_paths(block: &[Attribute], config: &Value, path: &mut Path, open: &mut Vec<Path>) {
    for attribute in block {
        let value = config.field(attribute.name);
        path.0.push(Step::Attribute(attribute.name));
        if attribute.presence == Presence::OptionalComputed && is_left_to_provider(attribute, value)
        {
            open.push(path.clone());
        } else if let Type::BlockList(nested) = attribute.ty {
            for (index, item) in value.items().iter().enumerate() {
                path.0.push(Step::Index(index));
                open_paths(nested, item, path, open);
                path.0.pop();
            }
        }
        path.0.pop();
    }
}
