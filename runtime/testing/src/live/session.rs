//! What the tests of one run share, and the provider that each thread has.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use tfsmith_model::Value;
use tfsmith_model::live::{Event, Order};
use tfsmith_plugin::{Schema, Service};
use tfsmith_protocol::{Provider, Subject};

use super::journal::{Entry, Journal};
use super::mark::Mark;
use super::traffic::{self, Haste, Traffic};
use super::turns::{Turns, lock};
use crate::driver::{configure, published};

pub(super) struct Run<'a> {
    pub order: &'a Order,
    pub journal: Journal,
    pub stop: &'a Stop,
    pub turns: Arc<Turns>,
    /// Whether any request has got past the credentials and the network.
    pub is_welcome: AtomicBool,
    /// How many have been given out.
    pub marks: AtomicUsize,
    /// The objects that stay.
    pub given_up: Mutex<Vec<Entry>>,
    /// The ids that each list had before the run's first create in it, if it could be read.
    pub stock: Mutex<BTreeMap<String, Option<BTreeSet<String>>>>,
    /// Those of all objects that the run has made.
    pub made_ids: Mutex<Vec<String>>,
    pub tell: &'a (dyn Fn(&Event) + Sync),
}

impl Run<'_> {
    pub fn is_welcome(&self) -> bool {
        self.is_welcome.load(Ordering::Relaxed)
    }

    /// Whether some requests show that the API has stopped answering, or has never let the run in.
    pub fn is_shut_out(&self, traffic: &Traffic) -> bool {
        traffic.ends_in_outage() || (traffic.last().is_some() && !self.is_welcome())
    }

    /// Tells the user that an object stays.
    pub fn give_up(&self, entry: &Entry, reason: String) {
        lock(&self.given_up).push(entry.clone());
        (self.tell)(&Event::Left(entry.remnant(Some(reason))));
    }

    /// Whether an item of a list is in the journal, or is known to stay.
    pub fn knows(&self, kind: &str, item: &Value) -> bool {
        let is_it = |entry: &Entry| entry.is_of(kind, item);
        self.journal.has(is_it) || lock(&self.given_up).iter().any(is_it)
    }

    pub fn new_mark(&self) -> Mark {
        Mark::new(&self.order.run, self.marks.fetch_add(1, Ordering::Relaxed))
    }
}

/// The user's wish to end the run.
#[derive(Default)]
pub(super) struct Stop {
    is_asked: AtomicBool,
    providers: Mutex<Vec<Arc<dyn Provider>>>,
}

impl Stop {
    /// Only the first call reaches the providers, as a later one would break off the clean-up.
    pub fn ask(&self) {
        if !self.is_asked.swap(true, Ordering::SeqCst) {
            lock(&self.providers)
                .iter()
                .for_each(|own| drop(own.stop()));
        }
    }

    pub fn is_asked(&self) -> bool {
        self.is_asked.load(Ordering::SeqCst)
    }
}

pub(super) struct Session<'a> {
    pub run: &'a Run<'a>,
    pub provider: Arc<dyn Provider>,
    /// Published schemas lack the rules that values must keep.
    pub schemas: BTreeMap<&'a str, &'static Schema>,
}

impl<'a> Session<'a> {
    /// With an empty provider block, all settings come from the environment.
    pub fn new<C: Send + Sync + 'static>(run: &'a Run, service: Arc<Service<C>>) -> Result<Self> {
        let names = run.order.kinds.keys().map(String::as_str);
        let schemas = names.filter_map(|name| Some((name, service.resource_schema(name)?)));
        let schemas = schemas.collect();
        let settings = published(&*service, Subject::Settings)?;
        configure(&*service, &settings, &Value::Map(BTreeMap::new()))
            .context("the provider refuses its settings")?;
        lock(&run.stop.providers).push(service.clone());
        Ok(Self {
            run,
            provider: service,
            schemas,
        })
    }

    /// Makes calls to the provider, when it is their turn.
    pub fn calling<T>(&self, haste: Haste, calls: impl FnOnce() -> T) -> (T, Traffic) {
        let (outcome, traffic) = traffic::of(&self.provider, self.run.turns.wait(), haste, calls);
        self.run
            .is_welcome
            .fetch_or(traffic.is_welcome(), Ordering::Relaxed);
        (outcome, traffic)
    }
}
