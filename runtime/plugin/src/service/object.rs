//! A whole configuration, plan or state, with its `timeouts` block set apart.

use crate::conform::{self, Source};
use crate::{Attribute, ErrorContext, Result, Schema, Timeouts, Value};

/// Timeouts take no part in planning, and handlers do not see them.
pub(super) struct Object {
    pub values: Value,
    pub timeouts: Value,
}

impl Object {
    pub fn new(schema: &Schema, whole: &Value) -> Result<Self> {
        Self::split(schema, whole.clone(), Source::Terraform)
    }

    pub fn split(schema: &Schema, mut whole: Value, source: Source) -> Result<Self> {
        let timeouts = match &mut whole {
            Value::Map(entries) if schema.timeouts != Timeouts::NONE => entries.remove("timeouts"),
            _ => None,
        };
        let keys: Vec<_> = schema
            .timeouts
            .declared()
            .map(|(key, _)| Attribute::string(key))
            .collect();
        Ok(Self {
            values: conform::object(&schema.all_attributes(), whole, source)?,
            timeouts: conform::object(&keys, timeouts.unwrap_or_default(), source)
                .context("timeouts")?,
        })
    }

    /// Values with nothing set.
    pub fn blank(schema: &Schema) -> Result<Value> {
        Ok(Self::new(schema, &Value::Map(Default::default()))?.values)
    }

    pub fn join(mut self, schema: &Schema) -> Value {
        if schema.timeouts != Timeouts::NONE {
            self.values.put("timeouts", self.timeouts);
        }
        self.values
    }
}
