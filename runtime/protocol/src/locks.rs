//! Named locks, for objects that must not be written at the same time.
//!
//! A fallback takes locks of its own, in another process, and does not tell their names. But it
//! makes a name of the object's attributes, as we do. So its write waits for each lock of ours that
//! it may share, and the other way round: see [`ForeignWrite::may_share`].

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use anyhow::Result;
use tfsmith_model::Value;

use crate::lock;

/// How often a waiter is asked whether it gives up.
const PATIENCE: Duration = Duration::from_millis(50);

/// The locks of one provider process.
#[derive(Debug, Default)]
pub struct Locks {
    held: Mutex<Held>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct Held {
    own: HashMap<String, (ThreadId, Claim)>,
    /// These never wait for each other, as the fallback sees to that.
    foreign: Vec<Arc<ForeignWrite>>,
}

/// A lock that a handler asks for.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Handlers that give the same name take turns.
    pub name: String,
    /// The type that the handler writes.
    pub type_name: &'static str,
    /// The attribute that says which object is locked, and its value, if one does.
    pub object: Option<(String, String)>,
}

/// A create, an update or a delete that a fallback carries out.
#[derive(Debug)]
pub(crate) struct ForeignWrite {
    pub type_name: String,
    /// The object before and after, each null if there is none, or unknown if it cannot be read.
    pub states: [Value; 2],
}

/// A lock, held until this is dropped.
#[must_use = "the lock is released when this is dropped"]
pub struct Lock {
    locks: Arc<Locks>,
    holder: Holder,
}

enum Holder {
    /// Its thread held the lock already.
    Again,
    Own(String),
    Foreign(Arc<ForeignWrite>),
}

impl Locks {
    /// Waits for a lock for as long as `go_on` succeeds. A thread may take one that it holds.
    pub fn take(self: &Arc<Self>, claim: Claim, go_on: impl Fn() -> Result<()>) -> Result<Lock> {
        let this_thread = thread::current().id();
        let mut held = self.wait(go_on, |held| match held.own.get(&claim.name) {
            Some((holder, _)) => *holder == this_thread,
            None => !held.foreign.iter().any(|write| write.may_share(&claim)),
        })?;
        if held.own.contains_key(&claim.name) {
            return Ok(self.held_by(Holder::Again));
        }
        let name = claim.name.clone();
        held.own.insert(name.clone(), (this_thread, claim));
        Ok(self.held_by(Holder::Own(name)))
    }

    /// Waits until no lock that the write may share is held, and keeps those from being taken.
    pub(crate) fn admit(
        self: &Arc<Self>,
        write: ForeignWrite,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<Lock> {
        let is_free = |held: &Held| !held.own.values().any(|(_, claim)| write.may_share(claim));
        let mut held = self.wait(go_on, is_free)?;
        let write = Arc::new(write);
        held.foreign.push(Arc::clone(&write));
        Ok(self.held_by(Holder::Foreign(write)))
    }

    fn wait(
        &self,
        go_on: impl Fn() -> Result<()>,
        is_free: impl Fn(&Held) -> bool,
    ) -> Result<MutexGuard<'_, Held>> {
        let mut held = lock(&self.held);
        while !is_free(&held) {
            go_on()?;
            let woken = self.released.wait_timeout(held, PATIENCE);
            (held, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
        Ok(held)
    }

    fn held_by(self: &Arc<Self>, holder: Holder) -> Lock {
        let locks = Arc::clone(self);
        Lock { locks, holder }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let mut held = lock(&self.locks.held);
        match &self.holder {
            Holder::Again => {}
            Holder::Own(name) => drop(held.own.remove(name)),
            Holder::Foreign(write) => held.foreign.retain(|other| !Arc::ptr_eq(other, write)),
        }
        self.locks.released.notify_all();
    }
}

impl ForeignWrite {
    /// Whether it is of the same product, and names the locked object or leaves that open.
    /// A needless yes only costs time, and no table of types can fall behind the fallback's release.
    fn may_share(&self, claim: &Claim) -> bool {
        if product(&self.type_name) != product(claim.type_name) {
            return false;
        }
        let Some((attribute, value)) = &claim.object else {
            return true;
        };
        // One side may have a link where the other has a name.
        let name = value.rsplit('/').find(|part| !part.is_empty());
        let names_it = |own: &Value| match own {
            Value::String(text) => text.split('/').any(|part| Some(part) == name),
            Value::Int(number) => name == Some(&number.to_string()),
            _ => false,
        };
        self.states.iter().any(|state| match state {
            Value::Null => false,
            Value::Map(entries) => {
                // The provider's settings, or the fallback itself, may fill it in.
                let is_open = |own: &Value| own.is_unknown() || own.is_empty();
                name.is_none()
                    || entries.values().any(names_it)
                    || entries.get(attribute).is_some_and(is_open)
            }
            _ => true,
        })
    }
}

/// The word after the provider's name.
fn product(type_name: &str) -> Option<&str> {
    type_name.split('_').nth(1)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;
    use serde_json::json;

    use super::*;

    fn claim(type_name: &'static str, object: Option<(&str, &str)>) -> Claim {
        Claim {
            name: format!("{type_name} {object:?}"),
            type_name,
            object: object.map(|(attribute, value)| (attribute.to_owned(), value.to_owned())),
        }
    }

    fn create(type_name: &str, planned: impl Into<Value>) -> ForeignWrite {
        ForeignWrite {
            type_name: type_name.to_owned(),
            states: [Value::Null, planned.into()],
        }
    }

    fn give_up() -> Result<()> {
        bail!("it would wait")
    }

    #[test]
    fn a_write_shares_the_locks_of_its_product_on_what_it_names() {
        let hub = claim("toy_net_route", Some(("hub", "sites/s/hubs/a")));
        for (type_name, planned, shares) in [
            ("toy_net_peer", json!({"hub": "a"}), true),
            (
                "toy_net_peer",
                json!({"hub": "b", "far": "//x/hubs/a"}),
                true,
            ),
            ("toy_net_peer", json!({"port": "hubs/a/ports/1"}), true),
            ("toy_net_peer", json!({"hub": null}), true),
            ("toy_net_peer", json!({"hub": "ab", "site": "s"}), false),
            ("toy_net_peer", json!({"other": null}), false),
            ("toy_disk", json!({"hub": "a"}), false),
        ] {
            let write = create(type_name, planned);
            assert_eq!(write.may_share(&hub), shares, "{write:?}");
        }
        assert!(create("toy_net_peer", Value::Unknown).may_share(&hub));
        assert!(create("toy_net_peer", json!({})).may_share(&claim("toy_net_route", None)));

        let mut delete = create("toy_net_peer", json!({"hub": "a"}));
        delete.states.reverse();
        assert!(delete.may_share(&hub));
    }

    #[test]
    fn each_side_waits_for_the_other_and_a_fallback_not_for_itself() {
        let locks = Arc::new(Locks::default());
        let take = |hub| locks.take(claim("toy_net_route", Some(("hub", hub))), give_up);
        let admit = |hub| locks.admit(create("toy_net_peer", json!({"hub": hub})), give_up);

        let own = take("a").unwrap();
        assert!(admit("a").is_err());
        drop(take("a").unwrap());
        assert!(admit("a").is_err());
        let (first, second) = (admit("b").unwrap(), admit("b").unwrap());
        drop((own, first));
        assert!(admit("a").is_ok() && take("b").is_err());
        drop(second);
        assert!(take("b").is_ok());
    }
}
