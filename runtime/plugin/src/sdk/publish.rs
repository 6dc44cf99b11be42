//! Schemas as the SDK publishes them: an object that users write is a list or set of blocks.

use tfsmith_protocol::{Block, Docs, NestedBlock, Nesting};

use crate::publish::{docs, plain_attribute, timeouts};
use crate::{Attribute, Presence, Schema};

pub(super) fn of_type(
    schema: &Schema,
    attributes: &[Attribute],
    moves_secret_marks: bool,
) -> Block {
    let mut published = block(attributes, docs(schema.description, schema.deprecated));
    if moves_secret_marks {
        mark_secrets(&mut published, attributes, false);
    }
    published.blocks.extend(timeouts(schema));
    published
}

pub(super) fn block(attributes: &[Attribute], docs: Docs) -> Block {
    let mut block = Block {
        docs,
        ..Block::default()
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

fn nested_block(attribute: &Attribute, nested: &[Attribute]) -> NestedBlock {
    NestedBlock {
        name: attribute.name.to_owned(),
        block: block(nested, docs(attribute.description, attribute.deprecated)),
        nesting: if attribute.ty.is_set() {
            Nesting::Set
        } else {
            Nesting::List
        },
        // Terraform would take a minimum to mean that the block is required.
        min_items: match attribute.presence {
            Presence::Required => attribute.min_items.max(1).into(),
            _ => 0,
        },
        max_items: attribute.max_items.into(),
    }
}

/// Marks each attribute that holds a secret, or that lies in a sensitive block.
fn mark_secrets(block: &mut Block, attributes: &[Attribute], is_in_secret: bool) {
    let (blocks, plain): (Vec<_>, Vec<_>) = attributes.iter().partition(|own| own.is_block());
    for (published, attribute) in block.attributes.iter_mut().zip(plain) {
        published.sensitive = is_in_secret || Attribute::holds_secret(attribute);
    }
    for (published, attribute) in block.blocks.iter_mut().zip(blocks) {
        if let Some(nested) = attribute.ty.block() {
            mark_secrets(
                &mut published.block,
                nested,
                is_in_secret || attribute.sensitive,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sdk::Sdk;
    use crate::typing::Rules;

    #[test]
    fn a_secret_stays_marked_where_the_protocol_has_no_place_for_its_own_mark() {
        const SCHEMA: Schema = Schema {
            attributes: &[
                Attribute::block_list("issued", &[Attribute::string("key").sensitive()]).computed(),
                Attribute::block_list("login", &[Attribute::string("user")]).sensitive(),
            ],
            ..Schema::EMPTY
        };
        for marked in [true, false] {
            let block = Sdk {
                moves_secret_marks: marked,
                respells_plans: false,
            }
            .publish(&SCHEMA);
            let login = &block.blocks[0].block;
            let [issued, id] = &block.attributes[..] else {
                panic!("expected two attributes");
            };
            assert_eq!(issued.sensitive, marked);
            assert_eq!(login.attributes[0].sensitive, marked);
            assert!(!id.sensitive);
        }
    }
}
