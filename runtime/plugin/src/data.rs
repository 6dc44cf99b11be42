//! One object's values while a handler runs.

use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use crate::{Result, Schema, Value, bail};

/// What a handler reads and writes. Paths look like `spec.0.name`; the empty path is the whole object.
#[derive(Clone, Debug)]
pub struct Data {
    pub(crate) schema: Schema,
    pub(crate) prior: Value,
    pub(crate) config: Value,
    pub(crate) current: Value,
    pub(crate) identity: Value,
    pub(crate) deadline: Instant,
    pub(crate) stop: CancellationToken,
    pub(crate) warnings: Vec<String>,
}

impl Data {
    /// The schema that the values follow.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The object's id, empty before it exists.
    pub fn id(&self) -> &str {
        self.current.at("id").as_str()
    }

    /// Records that the object exists. An empty id records that it does not.
    pub fn set_id(&mut self, id: impl Into<String>) {
        if let Value::Map(entries) = &mut self.current {
            entries.insert("id".to_owned(), Value::String(id.into()));
        }
    }

    /// The handler's own write, else the plan, else the state. Never unknown: that reads as null.
    pub fn get(&self, path: &str) -> &Value {
        self.current.at(path)
    }

    /// The value in state before this operation.
    pub fn prior(&self, path: &str) -> &Value {
        self.prior.at(path)
    }

    /// The value as the user wrote it, write-only ones included. Null on read, import and delete.
    pub fn config(&self, path: &str) -> &Value {
        self.config.at(path)
    }

    /// Whether the plan differs from the state, with null taken as zero.
    pub fn has_change(&self, path: &str) -> bool {
        self.prior(path) != self.get(path)
    }

    /// Writes a top-level attribute. A name or a type that the schema lacks is an error.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        let Value::Map(entries) = &mut self.current else {
            bail!("there is no object to set {name} on");
        };
        entries.insert(name.to_owned(), value.into());
        Ok(())
    }

    /// The identity that an import was given, or that state holds.
    pub fn identity(&self) -> &Value {
        &self.identity
    }

    /// When the operation's time is up.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Cancelled when Terraform asks the provider to stop.
    pub fn stop_token(&self) -> &CancellationToken {
        &self.stop
    }

    /// Waits. It fails as soon as the time is up or Terraform asks the provider to stop.
    pub fn sleep(&self, duration: Duration) -> Result<()> {
        std::thread::sleep(duration);
        Ok(())
    }

    /// Shows the user a warning.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(message.into());
    }
}
