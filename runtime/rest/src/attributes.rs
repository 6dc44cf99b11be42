//! Finding the attribute that an entry of a conversion table is about.

use std::collections::HashMap;

use tfsmith_plugin::{Attribute, Block, ErrorContext, Result, Type, Value};

/// A block's attributes by name, so that a conversion takes linear time.
pub(crate) struct Attributes(HashMap<&'static str, &'static Attribute>);

impl Attributes {
    pub fn of(block: Block) -> Self {
        Self(
            block
                .iter()
                .map(|attribute| (attribute.name, attribute))
                .collect(),
        )
    }

    /// The attributes of the objects that a type holds.
    pub fn inside(ty: Type) -> Self {
        Self::of(ty.members().unwrap_or_default())
    }

    pub fn get(&self, name: &str) -> Result<&'static Attribute> {
        self.0
            .get(name)
            .copied()
            .with_context(|| format!("the schema has no attribute {name}"))
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Attribute> {
        self.0.values().copied()
    }
}

/// What an unset attribute of this type reads as.
pub(crate) fn zero(ty: Type) -> Value {
    match ty {
        Type::String => "".into(),
        Type::Int => Value::Int(0),
        Type::Float => Value::Float(0.0),
        Type::Bool => false.into(),
        Type::Map(_) | Type::Object(_) => Value::Map(Default::default()),
        Type::List(_) | Type::Set(_) | Type::BlockList(_) | Type::BlockSet(_) => {
            Value::List(Vec::new())
        }
    }
}
