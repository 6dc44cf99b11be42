//! The objects of one type's test: those that it tries, and those that they need.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::anyhow;
use serde_json::Value as Json;
use tfsmith_model::live::Source;
use tfsmith_model::{Value, to_json};

use super::draft::{Draft, Pick};
use super::journal::Ticket;
use super::mark::Mark;
use super::session::Session;
use super::setback::{Attempt, Cause, Setback};
use super::subject::Subject;
use super::sweep;
use crate::driver::at;

pub(super) struct Stage<'a> {
    pub session: &'a Session<'a>,
    /// One of each type, so that all that refer to it agree: its attributes, or why there is none.
    needed: RefCell<BTreeMap<String, Result<Needed, String>>>,
    /// In the order of their making.
    pub tickets: RefCell<Vec<Ticket>>,
}

#[derive(Clone)]
struct Needed {
    ty: tfsmith_model::Type,
    states: [Value; 2],
}

impl<'a> Stage<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self {
            session,
            needed: RefCell::default(),
            tickets: RefCell::default(),
        }
    }

    /// A draft's configuration. The objects that it refers to are made on the way.
    pub fn fill(&self, subject: &Subject, draft: &Draft, mark: &Mark) -> Attempt<Value> {
        let value_of = |node, item| {
            let field = subject.field(node);
            match subject.picked(draft, node, item, mark) {
                Some(Pick::Value(value)) => Ok(value),
                Some(Pick::Of(sources)) => (self.take(subject, node, sources))
                    .map_err(|reason| anyhow!("`{field}` needs {reason}")),
                None => Err(anyhow!(
                    "`{field}` has no value that is safe to try; give it a `sample`"
                )),
            }
        };
        subject
            .sampler
            .config_by(&draft.choice, &value_of)
            .map_err(|error| match self.session.run.stop.is_asked() {
                true => Setback::stopped(),
                false => Setback::new(Cause::Lacking, error.to_string()),
            })
    }

    /// The value that the first of some sources gives an attribute.
    fn take(&self, subject: &Subject, node: usize, sources: &[Source]) -> Result<Value, String> {
        let mut reasons = Vec::new();
        for Source { kind, attribute } in sources {
            let value = self.needed(kind).and_then(|Needed { ty, states }| {
                let found = states
                    .iter()
                    .map(|state| at(&ty, state, attribute))
                    .find(|own| !own.is_empty());
                let json = to_json(found.ok_or(format!("has no `{attribute}`"))?);
                // An id is text to Terraform, whatever it is to the API.
                let number = json.as_str().and_then(|text| text.parse::<i64>().ok());
                let fitted = |json: Json| subject.sampler.fitted(node, &[json]);
                (fitted(json).or_else(|| fitted(number?.into())))
                    .ok_or(format!("has no `{attribute}` that fits"))
            });
            match value {
                Ok(value) => return Ok(value),
                Err(reason) => reasons.push(format!("an object of {kind}, which {reason}")),
            }
        }
        Err(reasons.join("; or "))
    }

    fn needed(&self, name: &str) -> Result<Needed, String> {
        if let Some(known) = self.needed.borrow().get(name) {
            return known.clone();
        }
        let remember = |own| self.needed.borrow_mut().insert(name.to_owned(), own);
        remember(Err("needs itself".to_owned()));
        let made = Subject::new(self.session, name)
            .map_err(Into::into)
            .and_then(|subject| {
                let object = self
                    .search(&subject, subject.least())
                    .map_err(|stuck| stuck.setback)?
                    .object;
                Ok(Needed {
                    ty: subject.ty.clone(),
                    states: [object.settled.instance.state, object.settled.held],
                })
            });
        let made = made.map_err(|setback: Box<Setback>| match setback.cause {
            Cause::Lacking => format!("in turn lacks something: {}", setback.problem),
            _ => format!("cannot be created: {}", setback.problem),
        });
        remember(made.clone());
        made
    }

    /// Destroys what is left, the latest first. What resists stays in the journal, for the run's end.
    pub fn clear(&self) {
        for ticket in self.tickets.take().into_iter().rev() {
            sweep::one(self.session, ticket);
        }
    }
}
