//! The IAM policy of an object, as three resources and a data source.
//!
//! Generated code describes the object with a [`Parent`], from which it makes a [`Member`],
//! a [`Binding`], a [`Policy`] and a [`Lookup`].

mod binding;
mod grant;
mod member;
mod parent;
pub(crate) mod policy;
mod policy_data;
pub(crate) mod principal;
mod remote;
mod whole;

use std::sync::OnceLock;

use tfsmith_plugin::{Attribute, Block, Schema};

pub use binding::Binding;
pub use member::Member;
pub use parent::{Call, Parent, VersionRequest};
pub use whole::{Lookup, Policy};

const ETAG: Attribute = Attribute::string("etag")
    .computed()
    .describe("The version of the policy that was last read.");

/// What the four types have in common.
struct Type {
    name: &'static str,
    parent: &'static Parent,
    schema: OnceLock<Schema>,
}

impl Type {
    const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self {
            name,
            parent,
            schema: OnceLock::new(),
        }
    }

    /// The parent's attributes, then the type's own.
    fn schema(&self, description: &'static str, own: Block) -> &Schema {
        self.schema.get_or_init(|| Schema {
            name: self.name,
            description,
            attributes: [self.parent.attributes, own].concat().leak(),
            deprecated: self.parent.deprecated,
            ..Schema::EMPTY
        })
    }
}
