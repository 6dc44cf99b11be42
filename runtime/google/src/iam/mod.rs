//! The IAM policy of an object, as three resources and a data source.
//!
//! Generated code describes the object with a [`Parent`], from which it makes a [`Member`],
//! a [`Binding`], a [`Policy`], a [`Lookup`] and, for some, an [`AuditConfig`].

mod address;
pub(crate) mod audit;
mod binding;
mod edit;
mod grant;
mod member;
mod parent;
pub(crate) mod policy;
mod policy_data;
pub(crate) mod principal;
mod remote;
mod whole;

use std::sync::OnceLock;

use tfsmith_plugin::{Attribute, Block, Schema, Timeouts};

pub use audit::AuditConfig;
pub use binding::Binding;
pub use member::Member;
pub use parent::{Call, Parent, Verbatim, VersionRequest};
pub use whole::{Lookup, Policy};

const ETAG: Attribute = Attribute::string("etag")
    .computed()
    .describe("The version of the policy that was last read.");

/// What the types have in common.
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

    /// A resource's schema.
    fn schema(&self, description: &'static str, own: Block) -> &Schema {
        self.schema.get_or_init(|| Schema {
            version: self.parent.schema_version(),
            timeouts: Timeouts {
                create: self.parent.create_timeout,
                ..Timeouts::NONE
            },
            ..self.plain_schema(description, own)
        })
    }

    fn data_source_schema(&self, description: &'static str, own: Block) -> &Schema {
        (self.schema).get_or_init(|| self.plain_schema(description, own))
    }

    /// The parent's attributes, then the type's own.
    fn plain_schema(&self, description: &'static str, own: Block) -> Schema {
        Schema {
            name: self.name,
            description,
            attributes: [self.parent.attributes, own].concat().leak(),
            deprecated: self.parent.deprecated,
            ..Schema::EMPTY
        }
    }
}
