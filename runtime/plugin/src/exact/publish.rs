//! Schemas with nested attributes.

use tfsmith_protocol::{self as protocol, Block, NestedAttributes, Nesting};

use super::layout::beside_key;
use crate::publish::{docs, plain_attribute, timeouts};
use crate::{Attribute, Layout, Schema};

pub(super) fn of_type(schema: &Schema, attributes: &[Attribute]) -> Block {
    Block {
        attributes: attributes.iter().map(|own| attribute(own, None)).collect(),
        blocks: timeouts(schema).into_iter().collect(),
        docs: docs(schema.description, schema.deprecated),
    }
}

fn attribute(own: &Attribute, parent: Option<&protocol::Attribute>) -> protocol::Attribute {
    let mut published = plain_attribute(own);
    // Terraform lets only a computed attribute be planned with a value that is not configured.
    published.computed |= own.default.is_some();
    if parent.is_some_and(|parent| !parent.required && !parent.optional) {
        (published.required, published.optional, published.computed) = (false, false, true);
    }
    published.write_only |= parent.is_some_and(|parent| parent.write_only);

    let Some(block) = own.ty.block() else {
        published.sensitive = own.holds_secret();
        // Terraform has no flags for what lies this deep, so validation says what is required.
        published.has_optional_members =
            own.ty.members().is_some() && (published.required || published.optional);
        return published;
    };
    let (nesting, members) = match own.layout {
        Layout::Single => (Nesting::Single, block),
        Layout::Keyed => (Nesting::Map, beside_key(block)),
        Layout::Repeated if own.ty.is_set() => (Nesting::Set, block),
        Layout::Repeated => (Nesting::List, block),
    };
    // A set cannot carry the marks of its members.
    published.sensitive |= nesting == Nesting::Set && own.holds_secret();
    let members = members.iter().map(|own| attribute(own, Some(&published)));
    let nested = NestedAttributes {
        nesting,
        attributes: members.collect(),
    };
    published.ty = nested.ty();
    published.nested = Some(nested).filter(|nested| !nested.attributes.is_empty());
    published
}
