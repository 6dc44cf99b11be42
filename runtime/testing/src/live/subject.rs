//! One resource type, and the calls that all steps are made of.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tfsmith_model::live::{Guess, Kind, UNIQUE};
use tfsmith_model::template::placeholder;
use tfsmith_model::{Type, Value, path};
use tfsmith_plugin::HIDDEN;
use tfsmith_protocol::{Block, Instance, Planned};

use super::session::Session;
use super::setback::{Attempt, Cause, Change, Setback};
use super::traffic::{Haste, Traffic};
use crate::driver::{Terraform, at, changes, exists, show};
use crate::sample::Sampler;

pub(super) struct Subject<'a> {
    pub session: &'a Session<'a>,
    pub name: &'a str,
    pub kind: &'a Kind,
    pub sampler: Sampler<'a>,
    pub block: Block,
    pub ty: Type,
    pub schema_version: i64,
}

/// An object whose next plan is empty.
#[derive(Clone)]
pub(super) struct Settled {
    pub instance: Instance,
    /// Its state as an import would have it, with the server's own values.
    pub held: Value,
    /// The requests of the write and of the reads after it.
    pub traffic: Traffic,
}

static NO_GUESS: Guess = Guess {
    json_name: String::new(),
    candidates: Vec::new(),
    is_closed: false,
    is_name: false,
    is_json: false,
    is_deferred: false,
};

impl<'a> Subject<'a> {
    pub fn new(session: &'a Session, name: &str) -> Result<Self> {
        let (name, kind) = (session.run.order.kinds.get_key_value(name))
            .context("this run does not have its type")?;
        let schema = (session.schemas.get(name.as_str())).context("the provider lacks it")?;
        let published = (session.provider).schema(tfsmith_protocol::Subject::Resource(name));
        let published = published.into_result()?.context("the provider lacks it")?;
        // Each object fills this in with its own mark.
        let settings = BTreeMap::from([(UNIQUE.to_owned(), placeholder(UNIQUE).into())]);
        Ok(Self {
            sampler: Sampler::new(schema.attributes, &kind.case, &settings),
            ty: published.block.ty(),
            block: published.block,
            schema_version: published.version,
            session,
            name,
            kind,
        })
    }

    pub fn terraform(&self) -> Terraform<'_> {
        Terraform::unwatched(&*self.session.provider, self.name, &self.block)
    }

    /// An attribute's path as findings have it.
    pub fn field(&self, node: usize) -> String {
        path::without_indexes(self.sampler.path(node))
    }

    pub fn guess(&self, node: usize) -> &'a Guess {
        self.kind
            .attributes
            .get(&self.field(node))
            .unwrap_or(&NO_GUESS)
    }

    /// An attribute's value in a state.
    pub fn at<'v>(&self, state: &'v Value, node: usize) -> &'v Value {
        at(&self.ty, state, self.sampler.path(node))
    }

    /// Whether a read is meant to bring an attribute back as it was sent.
    pub fn is_returned(&self, node: usize) -> bool {
        let mut line = self.sampler.line(node);
        let is_unread = |own| self.kind.case.hint(self.sampler.path(own)).unread;
        self.kind.case.reads && !self.sampler.is_secret(node) && !line.any(is_unread)
    }

    pub fn show(&self, node: usize, value: &Value) -> String {
        match self.sampler.is_secret(node) && !value.is_empty() {
            true => HIDDEN.to_owned(),
            false => show(value),
        }
    }

    /// Makes calls, unless the run is to stop. A setback gets their requests.
    pub fn calling<T>(
        &self,
        haste: Haste,
        calls: impl FnOnce() -> Attempt<T>,
    ) -> Attempt<(T, Traffic)> {
        let stop = self.session.run.stop;

        let calls = || {
            if stop.is_asked() {
                Err(Setback::stopped())
            } else {
                calls()
            }
        };
        match self.session.calling(haste, calls) {
            (Ok(outcome), traffic) => Ok((outcome, traffic)),
            (Err(setback), traffic) => {
                let mut setback = if stop.is_asked() {
                    Setback::stopped()
                } else {
                    setback
                };
                // Each further call would fail in the same way, and as slowly.
                if setback.cause == Cause::Error && self.session.run.is_shut_out(&traffic) {
                    setback.cause = Cause::ShutOut;
                    stop.ask();
                }
                setback.traffic = traffic;
                Err(setback)
            }
        }
    }

    /// A plan that replaces nothing.
    pub fn plan(&self, prior: &Instance, config: &Value) -> Attempt<Planned> {
        let terraform = self.terraform();
        let invalid = |error| Setback::new(Cause::Invalid, format!("{error:#}"));
        terraform.validate(config).map_err(invalid)?;
        let plan = terraform.plan(prior, config).map_err(invalid)?;
        match plan.requires_replace.first() {
            Some(path) if exists(prior) => Err(Setback::new(
                Cause::Replaces,
                format!("the plan replaces the object for `{path}`"),
            )),
            _ => Ok(plan),
        }
    }

    /// Refreshes what an apply left, and checks that the next plan is empty. Gives that and what is held.
    pub fn settle(&self, applied: &Instance, config: &Value) -> Attempt<(Instance, Value)> {
        let terraform = self.terraform();
        let read = terraform.refresh(applied).context("refresh")?;
        if !exists(&read) {
            return Err(Setback::new(Cause::Error, "the next read finds no object"));
        }
        let plan = terraform.plan(&read, config).context("second plan")?;
        let changes = self.changes(&read.state, &plan.instance.state);
        let Some(first) = changes.first() else {
            let held = self.held(&read)?;
            return Ok((read, held));
        };
        let problem = format!(
            "the second plan is not empty: the API has {}, and the plan wants {}",
            self.show(first.node, &first.held),
            self.show(first.node, &first.wanted),
        );
        Err(Setback::new(Cause::Unsettled(changes), problem))
    }

    /// What the API has, whatever settling has made of it.
    pub fn held(&self, instance: &Instance) -> Result<Value> {
        Ok(self
            .terraform()
            .refresh_later(instance)
            .context("refresh")?
            .state)
    }

    /// The attributes that a user can set, in which two states differ.
    pub fn changes(&self, state: &Value, other: &Value) -> Vec<Change> {
        let settable = self.sampler.settable();
        let differences = changes(&self.ty, self.kind.case.settles, state, other);
        let mut nodes = Vec::from_iter(differences.iter().filter_map(|difference| {
            let path = path::without_indexes(&difference.path);
            (settable.iter().copied()).rfind(|node| path::is_within(&path, &self.field(*node)))
        }));
        nodes.dedup();
        let change = |node| Change {
            node,
            held: self.at(state, node).clone(),
            wanted: self.at(other, node).clone(),
        };
        nodes.into_iter().map(change).collect()
    }
}
