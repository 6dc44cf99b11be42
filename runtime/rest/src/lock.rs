//! Named locks, for objects that must not be written at the same time.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use tfsmith_plugin::{ErrorContext, Result};

use crate::Context;

/// How often a waiting handler looks whether it should give up.
const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) type Locks = Arc<Table>;

#[derive(Default)]
pub(crate) struct Table {
    holders: Mutex<HashMap<String, ThreadId>>,
    released: Condvar,
}

impl Table {
    fn holders(&self) -> MutexGuard<'_, HashMap<String, ThreadId>> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A named lock, held until this is dropped.
#[must_use = "the lock is released when this is dropped"]
pub struct Lock(Option<(Locks, String)>);

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((table, name)) = &self.0 {
            table.holders().remove(name);
            table.released.notify_all();
        }
    }
}

impl Context<'_> {
    /// Takes the lock that a template names. A handler may take one that it already holds.
    /// The wait for it does not count against the time limit.
    pub fn lock(&self, template: &str) -> Result<Lock> {
        let name = self.fill(template)?;
        let table = &self.client.locks;
        let this_thread = thread::current().id();
        let asked = Instant::now();
        let mut holders = table.holders();
        while let Some(holder) = holders.get(&name) {
            if *holder == this_thread {
                return Ok(Lock(None));
            }
            self.clock
                .ensure_not_stopped()
                .with_context(|| format!("still waiting for the lock {name:?}"))?;
            (holders, _) = table
                .released
                .wait_timeout(holders, PATIENCE)
                .unwrap_or_else(PoisonError::into_inner);
        }
        self.clock.extend(asked.elapsed());
        holders.insert(name.clone(), this_thread);
        Ok(Lock(Some((Arc::clone(table), name))))
    }

    /// Takes the lock that the resource's definition names, if there is one.
    pub fn lock_resource(&self) -> Result<Lock> {
        match self.resource.and_then(|resource| resource.lock) {
            Some(template) => self.lock(template),
            None => Ok(Lock(None)),
        }
    }
}
