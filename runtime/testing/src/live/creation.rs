//! Making an object that is certainly the run's own, with values that the API takes.

use anyhow::Context;
use tfsmith_model::{Value, to_json};
use tfsmith_protocol::Instance;

use super::draft::{Draft, Pick};
use super::journal::{Entry, Stored, Ticket};
use super::leads::{Lead, Leads};
use super::locating::{Found, addressed_by};
use super::mark::Mark;
use super::setback::{Attempt, Cause, Setback};
use super::stage::Stage;
use super::subject::{Settled, Subject};
use super::sweep;
use super::traffic::Haste;
use crate::driver::{exists, id};

pub(super) struct Object {
    pub ticket: Ticket,
    pub mark: Mark,
    pub draft: Draft,
    pub config: Value,
    pub settled: Settled,
}

pub(super) struct Made {
    pub object: Object,
    /// Each optional attribute that the API asked for, with its refusal.
    pub demands: Vec<(usize, Box<Setback>)>,
}

/// Where a search gave up.
pub(super) struct Stuck {
    pub draft: Draft,
    pub setback: Box<Setback>,
    /// The last attribute that the API asked for.
    pub demanded: Option<usize>,
}

impl Stage<'_> {
    /// Creates an object from a draft, or from what the API's refusals make of that.
    pub fn search(&self, subject: &Subject, first: Draft) -> Result<Made, Stuck> {
        let attempt = |draft: &Draft| {
            let mark = self.session.run.new_mark();
            (self.create(subject, draft, &mark), mark)
        };
        let mut demands = Vec::new();
        let (setback, mark) = match attempt(&first) {
            (Ok(object), _) => return Ok(Made { object, demands }),
            (Err(setback), mark) => (setback, mark),
        };
        let mut leads = Leads::default();
        leads.follow(subject, &first, &setback, &mark);
        let mut stuck = Stuck {
            draft: first,
            setback,
            demanded: None,
        };
        while let Some(Lead { draft, demanded }) = leads.next() {
            let setback = match attempt(&draft) {
                (Ok(object), _) => {
                    demands.extend(demanded.map(|node| (node, stuck.setback)));
                    demands.retain(|(node, _)| object.draft.has(*node));
                    return Ok(Made { object, demands });
                }
                // An object that was made, and went wrong, tells more than any refusal.
                (Err(setback), _) if setback.is_final() => {
                    return Err(Stuck {
                        draft,
                        setback,
                        demanded,
                    });
                }
                (Err(setback), mark) if leads.follow(subject, &draft, &setback, &mark) => setback,
                (Err(_), _) => continue,
            };
            // What a mere guess is refused for says nothing of the definition.
            if demanded.is_some() || stuck.setback.traffic.last().is_none() {
                let earlier = std::mem::replace(
                    &mut stuck,
                    Stuck {
                        draft,
                        setback,
                        demanded,
                    },
                );
                demands.extend(demanded.map(|node| (node, earlier.setback)));
            }
        }
        Err(stuck)
    }

    /// Creates an object from just this draft. One that is made and does not settle is destroyed.
    pub fn create(&self, subject: &Subject, draft: &Draft, mark: &Mark) -> Attempt<Object> {
        let config = self.fill(subject, draft, mark)?;
        let proofs = proofs(subject, draft, mark);
        let (terraform, journal, none) = (
            subject.terraform(),
            &self.session.run.journal,
            Instance::default(),
        );
        let ((plan, before), _) = subject.calling(Haste::Never, || {
            let plan = subject.plan(&none, &config)?;
            let before = look_before(subject, &plan.instance.state, &proofs)?;
            Ok((plan, before))
        })?;
        let planned = &plan.instance.state;
        let ticket = journal.add(Entry {
            kind: subject.name.to_owned(),
            endpoint: subject.kind.endpoint.clone(),
            mark: mark.clone(),
            schema_version: subject.schema_version,
            planned: to_json(planned),
            proofs: (proofs
                .iter()
                .map(|node| subject.field(*node))
                .filter(|own| !own.contains('.')))
            .collect(),
            made: None,
            was_read: false,
            original: before.original,
        })?;
        self.tickets.borrow_mut().push(ticket);

        let mut made = None;
        let outcome = subject.calling(Haste::AfterErrors, || {
            let applied = terraform.carry_out(&none, &plan, &config);
            if exists(&applied.value) {
                made = Some(applied.value.clone());
                let was_read = !applied.failed();
                journal.edit(ticket, |entry| {
                    (entry.made, entry.was_read) = (made.as_ref().map(Stored::of), was_read)
                })?;
            }
            subject.settle(&applied.into_result()?, &config)
        });
        let traffic = match &outcome {
            Ok((_, traffic)) => traffic,
            Err(setback) => &setback.traffic,
        };
        // Some creates answer with an object that matches in part, if there is one.
        let is_new = matches!(
            traffic.accepted().and_then(|own| own.status),
            Some(201 | 202)
        );
        let is_anothers = |made: &Instance| {
            let differs = |held: Value| contradicts(subject, &proofs, mark, planned, &held);
            before.ids.contains(&id(made)) || subject.held(made).is_ok_and(differs)
        };
        if let Some(made) = made
            .as_ref()
            .filter(|own| !is_new && !subject.kind.is_singleton && is_anothers(own))
        {
            journal.forget(ticket)?;
            let problem = format!(
                "the create answered with {:?}, which the run did not make, and leaves alone",
                id(made)
            );
            return Err(Box::new(Setback {
                cause: Cause::Taken,
                problem,
                traffic: traffic.clone(),
            }));
        }
        if made.is_none() && traffic.changed_nothing() {
            journal.forget(ticket)?;
        }
        let ((instance, held), traffic) =
            outcome.inspect_err(|_| drop(sweep::one(self.session, ticket)))?;
        Ok(Object {
            ticket,
            mark: mark.clone(),
            draft: draft.clone(),
            config,
            settled: Settled {
                instance,
                held,
                traffic,
            },
        })
    }
}

/// The attributes whose values no object had before the run: marks, and references to its own objects.
fn proofs(subject: &Subject, draft: &Draft, mark: &Mark) -> Vec<usize> {
    let is_proof = |node: &usize| match subject.picked(draft, *node, 0, mark) {
        Some(Pick::Value(value)) => mark.is_in(&value),
        pick => pick.is_some(),
    };
    subject
        .leaves()
        .filter(|node| draft.has(*node))
        .filter(is_proof)
        .collect()
}

/// Whether an object has other values for the proofs, and ours for none.
fn contradicts(
    subject: &Subject,
    proofs: &[usize],
    mark: &Mark,
    planned: &Value,
    held: &Value,
) -> bool {
    let is_telling = |node: &&usize| subject.is_returned(**node) || addressed_by(subject, **node);
    let values = (proofs.iter().filter(is_telling))
        .map(|node| (subject.at(planned, *node), subject.at(held, *node)));
    let values = Vec::from_iter(values.filter(|(_, came)| !came.is_empty()));
    let is_ours = |(sent, came): &(&Value, &Value)| mark.is_in(came) || sent == came;
    !values.is_empty() && !values.iter().any(is_ours)
}

/// What was there before a create.
#[derive(Default)]
struct Before {
    /// The ids of the objects of its type, where nothing else would tell ours from those.
    ids: Vec<String>,
    /// The state of a singleton.
    original: Option<serde_json::Value>,
}

fn look_before(subject: &Subject, planned: &Value, proofs: &[usize]) -> Attempt<Before> {
    let is_singleton = subject.kind.is_singleton;
    if !is_singleton && proofs.iter().any(|node| addressed_by(subject, *node)) {
        return Ok(Before::default());
    }
    match subject
        .find_by_address(planned)
        .context("look for the object before the create")?
    {
        Found::Object(found) if is_singleton => Ok(Before {
            original: Some(to_json(&found.state)),
            ..Before::default()
        }),
        Found::Object(found) => Err(Setback::new(
            Cause::Taken,
            format!(
                "{:?} exists, and no name that was tried is free",
                id(&found)
            ),
        )),
        Found::Unknown if is_singleton => Err(Setback::new(
            Cause::Lacking,
            "it cannot be imported, and so could not be set back",
        )),
        Found::Unknown if proofs.is_empty() => {
            let items = subject.listed(planned)?.unwrap_or_default();
            let ids = items.iter().map(|item| item.field("id").to_text());
            Ok(Before {
                ids: ids.collect(),
                ..Before::default()
            })
        }
        Found::Nothing | Found::Unknown => Ok(Before::default()),
    }
}
