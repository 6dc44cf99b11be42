//! What Terraform, or a user, derives from a state.

use anyhow::{Result, ensure};
use tfsmith_model::{Type, Value};
use tfsmith_protocol::{Attribute, Block, Nesting};

use super::layout::reshape;

/// A configuration with just the attributes of a schema, which may be another release's.
pub(crate) fn completed(block: &Block, config: &Value) -> Result<Value> {
    let mut config = config.clone();
    fit(block, &mut config)?;
    block.complete(&mut config);
    Ok(config)
}

fn fit(block: &Block, object: &mut Value) -> Result<()> {
    let Value::Map(entries) = object else {
        return Ok(());
    };
    let is_foreign = |name: &String, _: &mut Value| {
        !block.attributes.iter().any(|own| own.name == *name)
            && !block.blocks.iter().any(|own| own.name == *name)
    };
    for (name, value) in entries.extract_if(.., is_foreign) {
        let is_unset = value.is_null() || value == Value::List(Vec::new());
        ensure!(is_unset, "the schema has no `{name}`");
    }
    for attribute in &block.attributes {
        (entries.get_mut(&attribute.name).into_iter()).for_each(|own| reshape(attribute, own));
    }
    for nested in &block.blocks {
        if let Some(Value::List(objects)) = entries.get_mut(&nested.name) {
            (objects.iter_mut()).try_for_each(|own| fit(&nested.block, own))?;
        }
    }
    Ok(())
}

/// What Terraform proposes for a plan: the configuration, with state wherever the provider chooses.
pub(super) fn proposal(block: &Block, prior: &Value, config: &Value) -> Value {
    if !matches!(config, Value::Map(_)) {
        return config.clone();
    }
    let attributes = block.attributes.iter().map(|own| {
        let is_open = own.computed && config.field(&own.name).is_null();
        let [prior, config] = [prior, config].map(|side| side.field(&own.name));
        let value = match &own.nested {
            _ if is_open => prior.clone(),
            Some(nested) => {
                let attributes = nested.attributes.clone();
                let block = Block {
                    attributes,
                    ..Block::default()
                };
                nested_proposal(&block, nested.nesting, prior, config)
            }
            None => config.clone(),
        };
        (&own.name, value)
    });
    let blocks = block.blocks.iter().map(|nested| {
        let [prior, config] = [prior, config].map(|side| side.field(&nested.name));
        (
            &nested.name,
            nested_proposal(&nested.block, nested.nesting, prior, config),
        )
    });
    Value::map(attributes.chain(blocks))
}

fn nested_proposal(block: &Block, nesting: Nesting, prior: &Value, config: &Value) -> Value {
    let propose = |prior: &Value, config: &Value| proposal(block, prior, config);
    match (nesting, config) {
        (Nesting::Map, Value::Map(objects)) => Value::map(
            (objects.iter()).map(|(label, object)| (label, propose(prior.field(label), object))),
        ),
        // A member stays if it is its own proposal.
        (Nesting::Set, Value::List(members)) => {
            Value::List(Vec::from_iter(members.iter().map(|member| {
                let same = prior
                    .items()
                    .iter()
                    .find(|old| propose(old, member) == **old);
                propose(same.unwrap_or(&Value::Null), member)
            })))
        }
        (_, Value::List(objects)) => Value::List(Vec::from_iter(
            (objects.iter().enumerate()).map(|(index, object)| propose(prior.item(index), object)),
        )),
        (_, object) => propose(prior, object),
    }
}

/// The arguments of a data source that a resource's state has values for.
pub(super) fn arguments(block: &Block, state: &Value) -> Value {
    let mut arguments = settable(block, state);
    // The SDK publishes an `id` as optional, and refuses one that is set.
    if (block.attributes.iter()).any(|own| own.name == "id" && own.computed) {
        arguments.put("id", Value::Null);
    }
    arguments
}

/// What a configuration could set of a state.
pub(crate) fn settable(block: &Block, state: &Value) -> Value {
    let attributes = settable_attributes(&block.attributes, state);
    let blocks = block.blocks.iter().filter_map(|nested| {
        let Value::List(objects) = state.field(&nested.name) else {
            return None;
        };
        let objects = objects.iter().map(|object| settable(&nested.block, object));
        Some((&nested.name, Value::List(objects.collect())))
    });
    Value::map(attributes.into_iter().chain(blocks))
}

fn settable_attributes<'a>(attributes: &'a [Attribute], state: &Value) -> Vec<(&'a String, Value)> {
    let settable = |own: &'a Attribute| {
        let value = match (&own.nested, state.field(&own.name)) {
            (Some(nested), object @ Value::Map(_)) if nested.nesting == Nesting::Single => {
                Value::map(settable_attributes(&nested.attributes, object))
            }
            (_, value) => value.clone(),
        };
        // In a block, state holds "" for text that was never set.
        let is_blank = own.ty == Type::String && value.is_empty();
        (own.required || (own.optional && !is_blank)).then_some((&own.name, value))
    };
    attributes.iter().filter_map(settable).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tfsmith_protocol::NestedBlock;

    use super::*;

    #[test]
    fn a_proposal_pairs_items_by_position_and_members_by_what_they_hold() {
        let text = |name: &str, computed| Attribute {
            name: name.to_owned(),
            ty: Type::String,
            required: false,
            optional: true,
            computed,
            sensitive: false,
            write_only: false,
            has_optional_members: false,
            nested: None,
            docs: Default::default(),
        };
        let rules = |name: &str, nesting| NestedBlock {
            name: name.to_owned(),
            nesting,
            min_items: 0,
            max_items: 0,
            block: Block {
                attributes: vec![text("name", false), text("uid", true)],
                ..Block::default()
            },
        };
        let block = Block {
            blocks: vec![rules("list", Nesting::List), rules("set", Nesting::Set)],
            ..Block::default()
        };
        let old = json!([{"name": "a", "uid": "1"}, {"name": "b", "uid": "2"}]);
        let new = json!([{"name": "b"}, {"name": "c"}]);
        let [prior, config] = [old, new].map(|rules| json!({"list": rules, "set": rules}).into());
        let wanted = json!({
            "list": [{"name": "b", "uid": "1"}, {"name": "c", "uid": "2"}],
            "set": [{"name": "b", "uid": "2"}, {"name": "c", "uid": null}],
        });
        assert_eq!(proposal(&block, &prior, &config), wanted.into());
    }
}
