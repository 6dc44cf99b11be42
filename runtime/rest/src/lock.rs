//! Named locks, for objects that must not be written at the same time.

use std::time::Instant;

use tfsmith_model::template::{Part, parts};
use tfsmith_plugin::{Claim, ErrorContext, Result};

use crate::Context;

/// A named lock, held until this is dropped.
#[must_use = "the lock is released when this is dropped"]
pub struct Lock {
    _held: Option<tfsmith_plugin::Lock>,
}

impl Context<'_> {
    /// Takes the lock that a template names. A handler may take one that it already holds.
    /// The wait for it does not count against the time limit.
    ///
    /// A fallback's writes wait for it if they name the value of the template's last placeholder.
    pub fn lock(&self, template: &str) -> Result<Lock> {
        let name = self.fill(template)?;
        let placeholders = parts(template).filter_map(|part| match part {
            Part::Placeholder { name, .. } => Some(name),
            Part::Text(_) => None,
        });
        let object = match placeholders.last() {
            Some(last) => Some((last.to_owned(), self.placeholder(last)?)),
            None => None,
        };
        let claim = Claim {
            name: name.clone(),
            type_name: self.data().schema().name,
            object,
        };
        let asked = Instant::now();
        let held = (self
            .data()
            .locks()
            .take(claim, || self.clock.ensure_not_stopped()))
        .with_context(|| format!("still waiting for the lock {name:?}"))?;
        self.clock.extend(asked.elapsed());
        Ok(Lock { _held: Some(held) })
    }

    /// Takes the lock that the resource's definition names, if there is one.
    pub fn lock_resource(&self) -> Result<Lock> {
        match self.resource.and_then(|resource| resource.lock) {
            Some(template) => self.lock(template),
            None => Ok(Lock { _held: None }),
        }
    }
}
