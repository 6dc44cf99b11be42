//! Making an object that is certainly the run's own, with values that the API takes.

use tfsmith_model::Value;
use tfsmith_protocol::Instance;

use super::claim::Claim;
use super::draft::Draft;
use super::journal::{Stored, Ticket};
use super::leads::{Lead, Leads};
use super::mark::Mark;
use super::setback::{Attempt, Cause, Setback};
use super::stage::Stage;
use super::subject::{Settled, Subject};
use super::sweep;
use super::traffic::{Haste, Traffic};
use super::turns::lock;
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
        let (terraform, journal) = (subject.terraform(), &self.session.run.journal);
        let none = Instance::default();
        let ((plan, claim), _) = subject.calling(Haste::AfterErrors, || {
            let plan = subject.plan(&none, &config)?;
            let claim = Claim::stake(subject, draft, mark, &plan.instance.state)?;
            Ok((plan, claim))
        })?;
        let ticket = journal.add(claim.entry())?;
        self.tickets.borrow_mut().push(ticket);

        let (mut made, mut held) = (None, None);
        let outcome = subject.calling(Haste::AfterErrors, || {
            let applied = terraform.carry_out(&none, &plan, &config);
            if exists(&applied.value) {
                let stored = (Some(Stored::of(&applied.value)), !applied.failed());
                journal.edit(ticket, |entry| (entry.made, entry.was_read) = stored)?;
                made = Some(applied.value.clone());
            }
            let settled = subject.settle(&applied.into_result()?, &config)?;
            held = Some(settled.1.clone());
            Ok(settled)
        });
        let traffic = match &outcome {
            Ok((_, traffic)) => traffic,
            Err(setback) => &setback.traffic,
        };
        if let Some(made) = &made {
            let read = || {
                self.session
                    .calling(Haste::AfterErrors, || subject.held(made))
                    .0
            };
            let held = held.or_else(|| read().ok()).unwrap_or_default();
            if !claim.covers(made, &held, traffic) {
                return Err(self.disown(ticket, mark, &id(made), traffic)?);
            }
            lock(&self.session.run.made_ids).push(id(made));
        } else if traffic.changed_nothing() {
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

    /// Lets go of another's object. Ours may exist all the same, and is then looked for by its mark.
    fn disown(
        &self,
        ticket: Ticket,
        mark: &Mark,
        id: &str,
        traffic: &Traffic,
    ) -> anyhow::Result<Box<Setback>> {
        let journal = &self.session.run.journal;
        let may_exist = traffic.claims_creation() || mark.is_in(&traffic.first_reply());
        match may_exist {
            true => journal.edit(ticket, |entry| (entry.made, entry.was_read) = (None, false))?,
            false => journal.forget(ticket)?,
        }
        Ok(Box::new(Setback {
            cause: if may_exist {
                Cause::Error
            } else {
                Cause::Taken
            },
            problem: format!(
                "the create leads to {id:?}, which the run did not make, and leaves alone"
            ),
            traffic: traffic.clone(),
        }))
    }
}
