//! A whole configuration, plan or state, with its `timeouts` block set apart.

use crate::typing::{Rules, Source};
use crate::{ErrorContext, Result, Schema, Timeouts, Value};

/// Timeouts take no part in planning, and handlers do not see them.
pub(super) struct Object {
    pub values: Value,
    pub timeouts: Value,
}

impl Object {
    pub fn split(
        typing: &'static dyn Rules,
        schema: &Schema,
        mut whole: Value,
        source: Source,
    ) -> Result<Self> {
        let timeouts = match &mut whole {
            Value::Map(entries) if schema.timeouts != Timeouts::NONE => entries.remove("timeouts"),
            _ => None,
        };
        let keys = schema.timeouts.attributes();
        Ok(Self {
            values: typing.conform_object(&typing.attributes(schema), whole, source)?,
            timeouts: typing
                .conform_object(&keys, timeouts.unwrap_or_default(), source)
                .context("timeouts")?,
        })
    }

    pub fn join(self, typing: &dyn Rules, schema: &Schema) -> Value {
        let mut whole = typing.export(schema.attributes, self.values);
        if schema.timeouts != Timeouts::NONE {
            whole.put("timeouts", self.timeouts);
        }
        whole
    }
}
