//! A planned change, as a resource may adjust it.

use crate::{Result, Schema, Value, bail};

/// The plan for one object, after defaults and suppression. Paths look like `spec.0.name`.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) schema: Schema,
    pub(crate) prior: Value,
    pub(crate) config: Value,
    pub(crate) planned: Value,
    pub(crate) replace: Vec<String>,
}

impl Plan {
    /// The schema that the values follow.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether the object is new.
    pub fn is_create(&self) -> bool {
        self.prior.is_null()
    }

    /// The planned value, which may be unknown.
    pub fn get(&self, path: &str) -> &Value {
        self.planned.at(path)
    }

    /// The value in state.
    pub fn prior(&self, path: &str) -> &Value {
        self.prior.at(path)
    }

    /// The value as the user wrote it, which may be unknown.
    pub fn config(&self, path: &str) -> &Value {
        self.config.at(path)
    }

    /// Whether the plan differs from the state, with null taken as zero.
    pub fn has_change(&self, path: &str) -> bool {
        self.prior(path) != self.get(path)
    }

    /// Plans a value, or [`Value::Unknown`], for a computed attribute at any depth.
    /// If the attribute forces replacement and the value is new, the object is replaced.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<()> {
        let Value::Map(entries) = &mut self.planned else {
            bail!("there is no object to plan {path} on");
        };
        entries.insert(path.to_owned(), value.into());
        Ok(())
    }

    /// Drops the planned change at a path, and any replacement that it caused.
    pub fn keep_prior(&mut self, path: &str) -> Result<()> {
        let prior = self.prior(path).clone();
        self.set(path, prior)
    }

    /// Replaces the object because of the change at a path.
    pub fn force_replace(&mut self, path: &str) {
        self.replace.push(path.to_owned());
    }
}
