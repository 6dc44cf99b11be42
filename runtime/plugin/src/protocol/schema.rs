//! Schemas as the protocol describes them.

use serde_json::{Map, Value as Json, json};

use super::messages as wire;
use crate::provider::NestedSecrets;
use crate::{Attribute, Presence, Schema, Type};

pub fn of_type(schema: &Schema, secrets: NestedSecrets) -> wire::Schema {
    let attributes = schema.all_attributes();
    let mut block = block(&attributes, schema.description, schema.deprecated);
    if secrets == NestedSecrets::Marked {
        mark_secrets(&mut block, &attributes, false);
    }
    let timeouts: Vec<_> = schema
        .timeouts
        .declared()
        .map(|(key, _)| Attribute::string(key))
        .collect();
    if !timeouts.is_empty() {
        block.blocks.push(wire::NestedBlock {
            name: "timeouts".to_owned(),
            block: Some(self::block(&timeouts, "", None)),
            nesting: wire::NESTING_SINGLE,
            ..Default::default()
        });
    }
    wire::Schema {
        version: schema.version.into(),
        block: Some(block),
    }
}

pub fn of_settings(attributes: &[Attribute]) -> wire::Schema {
    wire::Schema {
        version: 0,
        block: Some(block(attributes, "", None)),
    }
}

pub fn of_identity(schema: &Schema) -> wire::IdentitySchema {
    let members = schema
        .identity
        .iter()
        .map(|member| wire::IdentityAttribute {
            name: member.name.to_owned(),
            type_json: type_json(member.ty).to_string(),
            required_for_import: member.required,
            optional_for_import: !member.required,
        });
    wire::IdentitySchema {
        version: schema.identity_version.into(),
        attributes: members.collect(),
    }
}

fn block(attributes: &[Attribute], description: &str, deprecated: Option<&str>) -> wire::Block {
    let mut block = wire::Block {
        description: description.to_owned(),
        deprecated: deprecated.is_some(),
        deprecation_message: deprecated.unwrap_or_default().to_owned(),
        ..Default::default()
    };
    for attribute in attributes {
        match attribute.ty.block() {
            Some(nested) if attribute.is_block() => {
                block.blocks.push(nested_block(attribute, nested))
            }
            _ => block.attributes.push(plain_attribute(attribute)),
        }
    }
    block
}

fn nested_block(attribute: &Attribute, nested: &[Attribute]) -> wire::NestedBlock {
    wire::NestedBlock {
        name: attribute.name.to_owned(),
        block: Some(block(nested, attribute.description, attribute.deprecated)),
        nesting: if attribute.ty.is_set() {
            wire::NESTING_SET
        } else {
            wire::NESTING_LIST
        },
        // Terraform would take a minimum to mean that the block is required.
        min_items: match attribute.presence {
            Presence::Required => attribute.min_items.max(1).into(),
            _ => 0,
        },
        max_items: attribute.max_items.into(),
    }
}

fn plain_attribute(attribute: &Attribute) -> wire::Attribute {
    wire::Attribute {
        name: attribute.name.to_owned(),
        type_json: type_json(attribute.ty).to_string(),
        description: attribute.description.to_owned(),
        required: attribute.presence == Presence::Required,
        optional: matches!(
            attribute.presence,
            Presence::Optional | Presence::OptionalComputed
        ),
        computed: attribute.is_computed(),
        sensitive: attribute.sensitive,
        deprecated: attribute.deprecated.is_some(),
        write_only: attribute.write_only,
        deprecation_message: attribute.deprecated.unwrap_or_default().to_owned(),
    }
}

/// Marks each attribute that holds a secret, or that lies in a sensitive block.
fn mark_secrets(block: &mut wire::Block, attributes: &[Attribute], is_in_secret: bool) {
    let (blocks, plain): (Vec<_>, Vec<_>) = attributes.iter().partition(|own| own.is_block());
    for (published, attribute) in block.attributes.iter_mut().zip(plain) {
        published.sensitive = is_in_secret || holds_secret(attribute);
    }
    for (published, attribute) in block.blocks.iter_mut().zip(blocks) {
        if let (Some(published), Some(nested)) = (&mut published.block, attribute.ty.block()) {
            mark_secrets(published, nested, is_in_secret || attribute.sensitive);
        }
    }
}

fn holds_secret(attribute: &Attribute) -> bool {
    attribute.sensitive
        || (attribute.ty.block()).is_some_and(|block| block.iter().any(holds_secret))
}

fn type_json(ty: Type) -> Json {
    let object = |block: &[Attribute]| {
        let types = block
            .iter()
            .map(|attribute| (attribute.name.to_owned(), type_json(attribute.ty)));
        json!(["object", types.collect::<Map<_, _>>()])
    };
    match ty {
        Type::String => json!("string"),
        Type::Int | Type::Float => json!("number"),
        Type::Bool => json!("bool"),
        Type::List(item) => json!(["list", type_json(*item)]),
        Type::Set(item) => json!(["set", type_json(*item)]),
        Type::Map(entry) => json!(["map", type_json(*entry)]),
        Type::BlockList(block) => json!(["list", object(block)]),
        Type::BlockSet(block) => json!(["set", object(block)]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_stays_marked_where_the_protocol_has_no_place_for_its_own_mark() {
        const SCHEMA: Schema = Schema {
            attributes: &[
                Attribute::block_list("issued", &[Attribute::string("key").sensitive()]).computed(),
                Attribute::block_list("login", &[Attribute::string("user")]).sensitive(),
            ],
            ..Schema::EMPTY
        };
        for (secrets, marked) in [
            (NestedSecrets::Marked, true),
            (NestedSecrets::Unmarked, false),
        ] {
            let block = of_type(&SCHEMA, secrets).block.unwrap();
            let login = block.blocks[0].block.as_ref().unwrap();
            let [issued, id] = &block.attributes[..] else {
                panic!("expected two attributes");
            };
            assert_eq!(issued.sensitive, marked);
            assert_eq!(login.attributes[0].sensitive, marked);
            assert!(!id.sensitive);
        }
    }
}
