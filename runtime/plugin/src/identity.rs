//! A resource's identity: the few values that name its object, apart from state.

use tfsmith_protocol as protocol;

use crate::path::{Path, children};
use crate::schema::Shape;
use crate::typing::{Rules, Source};
use crate::{Attribute, Data, Result, Schema, Value, ensure};

/// Which wins when the stored identity and the attributes of the same names disagree.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prefer {
    Stored,
    Attributes,
}

impl Schema {
    pub(crate) fn identity_attributes(&self) -> Vec<Attribute> {
        self.identity
            .iter()
            .map(|member| Attribute::new(member.name, member.ty))
            .collect()
    }

    pub(crate) fn published_identity(
        &self,
        typing: &dyn Rules,
    ) -> Option<protocol::IdentitySchema> {
        let members = self
            .identity
            .iter()
            .map(|member| protocol::IdentityAttribute {
                name: member.name.to_owned(),
                ty: member.ty.published(),
                required: member.required,
                description: String::new(),
            });
        (!self.identity.is_empty()).then(|| protocol::IdentitySchema {
            version: (typing.first_version() + self.identity_version).into(),
            attributes: members.collect(),
        })
    }
}

/// The identity after a handler ran and left `state`. Null for a type that has none.
pub(crate) fn derive(data: &Data, state: &Value, prefer: Prefer) -> Value {
    if data.schema.identity.is_empty() || state.is_null() {
        return Value::Null;
    }
    Value::map(data.schema.identity.iter().map(|member| {
        let name = member.name;
        let stored = data.identity.field(name);
        let attribute = state.field(name).clone();
        // An attribute that the member's type cannot hold leaves the member to the handler.
        let attribute = data
            .typing()
            .conform(
                Shape::Of(member.ty),
                attribute,
                Source::PlanHook,
                Path::default(),
            )
            .unwrap_or_default();
        let keeps_stored = data.written_identity.contains(name)
            || attribute.is_null()
            || (!stored.is_empty() && (prefer == Prefer::Stored || attribute.is_empty()));
        (
            name,
            if keeps_stored {
                stored.clone()
            } else {
                attribute
            },
        )
    }))
}

/// Refuses an identity that is missing, or that differs from `prior` and may not.
pub(crate) fn check(schema: &Schema, prior: &Value, identity: &Value) -> Result<()> {
    if identity.is_null() {
        return Ok(());
    }
    let name = schema.name;
    ensure!(
        !children(identity).all(Value::is_null),
        "{name} gave its object no identity, which is a bug in the provider"
    );
    let Value::Map(prior) = prior else {
        return Ok(());
    };
    for (member, before) in prior {
        let after = identity.field(member);
        ensure!(
            schema.mutable_identity || before.is_empty() || before == after,
            "the identity of this {name} changed: {member} was {:?} and is now {:?}",
            before.to_text(),
            after.to_text()
        );
    }
    Ok(())
}
