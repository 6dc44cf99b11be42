//! What the SDK takes for a block, for unset and for zero.

use crate::path::children;
use crate::typing::Rules;
use crate::validate::search;
use crate::{Attribute, Diagnostic, Presence, Type, Value};

impl Attribute {
    /// Whether users write it as a nested block. One that only the provider sets is an attribute.
    pub(crate) fn is_block(&self) -> bool {
        self.ty.block().is_some() && self.presence != Presence::Computed && !self.as_attribute
    }

    pub(super) fn absent(&self) -> Value {
        if self.is_block() {
            self.ty.zero()
        } else {
            Value::Null
        }
    }

    /// Whether a configuration that has `value` here sets the attribute.
    pub(super) fn is_set(&self, value: &Value) -> bool {
        match value {
            Value::Null => false,
            Value::List(items) if items.is_empty() => {
                self.ty.block().is_none() || self.as_attribute
            }
            _ => true,
        }
    }
}

impl Type {
    pub(crate) fn zero(self) -> Value {
        match self {
            Self::String => "".into(),
            Self::Int => 0.into(),
            Self::Float => 0.0.into(),
            Self::Bool => false.into(),
            Self::Map(_) | Self::Object(_) => Value::Map(Default::default()),
            Self::List(_) | Self::Set(_) | Self::BlockList(_) | Self::BlockSet(_) => {
                Value::List(Vec::new())
            }
        }
    }
}

/// Reports each list or set that holds a null.
pub(super) fn null_items(
    typing: &dyn Rules,
    block: &[Attribute],
    config: &Value,
) -> Vec<Diagnostic> {
    fn holds_null(value: &Value) -> bool {
        let is_list = matches!(value, Value::List(_));
        children(value).any(|part| (is_list && part.is_null()) || holds_null(part))
    }
    search(typing, block, config, |attribute, value| {
        // The search goes on into each object.
        let has_null = match attribute.ty.block() {
            Some(_) => attribute.as_attribute && value.items().iter().any(Value::is_null),
            None => holds_null(value),
        };
        has_null.then_some((
            "Null value in a list or set",
            "remove it, for example with compact()",
        ))
    })
}
