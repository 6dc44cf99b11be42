//! One type's test: create, update, import, removal of values, destroy, and a create with all values.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use tfsmith_model::live::{Finding, Verdict};
use tfsmith_plugin::catch_panic;

use super::advice::{Advice, flag};
use super::blame::Complaint;
use super::creation::{Made, Object};
use super::draft::Draft;
use super::session::Session;
use super::setback::{Attempt, Cause, Setback};
use super::stage::Stage;
use super::subject::Subject;
use super::sweep::{self, Fate};
use super::test::Test;

/// Whatever happens, what it made is destroyed or stays in the journal.
pub(super) fn test(session: &Session, name: &str) -> Verdict {
    let stage = Stage::new(session);
    let mut verdict = Verdict {
        name: name.to_owned(),
        ..Verdict::default()
    };
    let outcome = catch_panic(|| {
        let mut test = Test {
            subject: &Subject::new(session, name)?,
            stage: &stage,
            step: String::new(),
            verdict: &mut verdict,
            tested: BTreeSet::new(),
        };
        if let Err(setback) = test.run() {
            test.give_up(&setback, (None, None));
        }
        Ok(())
    });
    verdict.failures.extend(outcome.err().map(|error| Finding {
        step: "start".to_owned(),
        problem: format!("{error:#}"),
        ..Finding::default()
    }));
    stage.clear();
    verdict
}

impl Test<'_> {
    fn run(&mut self) -> Attempt<()> {
        let Some(mut object) = self.create() else {
            return Ok(());
        };
        let least = object.draft.clone();
        self.updates(&mut object)?;
        let fullest = object.draft.clone();
        self.imports(&object)?;
        self.lookups(&object)?;
        let is_repeatable = self.subject.kind.has_delete && !self.subject.kind.is_singleton;
        if self.subject.kind.case.clears && !self.subject.kind.is_singleton {
            self.removal(&mut object, &least)?;
        }
        if self.destroy(&object) && is_repeatable {
            self.create_in_full(fullest, &least)?;
        }
        self.tally();
        Ok(())
    }

    fn give_up(&mut self, setback: &Setback, advice: Advice) {
        match setback.cause {
            Cause::Stopped | Cause::Lacking => self.verdict.skipped = Some(setback.problem.clone()),
            _ => self.fail(&setback.summary(), &setback.traffic, advice),
        }
    }

    fn create(&mut self) -> Option<Object> {
        self.begin("create");
        match self.stage.search(self.subject, self.subject.least()) {
            Ok(Made { object, demands }) => {
                for (node, refusal) in demands {
                    self.warn(
                        "the API asks for it",
                        &refusal.traffic,
                        (Some(node), flag("required")),
                    );
                }
                let chosen = self.subject.leaves().filter(|node| object.draft.has(*node));
                chosen.for_each(|node| self.check_returned(&object, node));
                Some(object)
            }
            Err(stuck) => {
                self.give_up(&stuck.setback, self.subject.advice_on_create(&stuck));
                // Each other type would fail in the same way, and as slowly.
                let run = self.stage.session.run;
                if stuck.setback.traffic.last().is_some() && !run.is_welcome.load(Ordering::Relaxed)
                {
                    run.stop.ask();
                }
                None
            }
        }
    }

    /// Tells whether the object is gone.
    fn destroy(&mut self, object: &Object) -> bool {
        self.begin("destroy");
        let (fate, traffic) = sweep::one(self.stage.session, object.ticket);
        match fate {
            Fate::Destroyed | Fate::Absent => return true,
            Fate::Stays(_) => {}
            Fate::Resists(_) if self.stage.session.run.stop.is_asked() => {}
            Fate::Resists(error) => self.fail(&format!("{error:#}"), &traffic, (None, None)),
            Fate::Lingers => {
                let advice = self.subject.advice_on_lingering(&traffic);
                self.fail("the object can still be read", &traffic, advice);
            }
            Fate::Unreadable(error) => {
                let problem = format!("a refresh of an object that is gone fails: {error:#}");
                self.fail(&problem, &traffic, (None, None));
            }
        }
        false
    }

    /// A replacement sends at once what the updates set one by one, and what only a create takes.
    fn create_in_full(&mut self, updated: Draft, least: &Draft) -> Attempt<()> {
        let subject = self.subject;
        let rigid = Vec::from_iter(
            subject
                .leaves()
                .filter(|node| !updated.has(*node) && !subject.sampler.can_update(*node)),
        );
        let mut draft = (rigid.iter()).fold(updated.clone(), |draft, node| {
            let more = subject.adding(&draft, *node);
            let can_fill = |own: &Draft| {
                self.stage
                    .fill(subject, own, &self.stage.session.run.new_mark())
                    .is_ok()
            };
            more.filter(can_fill).unwrap_or(draft)
        });
        self.begin("create with all values");
        while draft != *least {
            let setback =
                match self
                    .stage
                    .create(subject, &draft, &self.stage.session.run.new_mark())
                {
                    Ok(object) => {
                        let chosen = rigid.iter().filter(|node| draft.has(**node));
                        chosen.for_each(|node| self.check_returned(&object, *node));
                        self.destroy(&object);
                        break;
                    }
                    Err(setback) if setback.cause == Cause::Stopped => return Err(setback),
                    Err(setback) => setback,
                };
            match self.blame_for_full(&draft, least, &updated, &setback) {
                Some(node) => draft = subject.dropping(&draft, node),
                None if draft != updated && rigid.iter().any(|node| draft.has(*node)) => {
                    draft = rigid
                        .iter()
                        .fold(draft, |draft, node| subject.dropping(&draft, *node));
                }
                None => {
                    self.warn(&setback.summary(), &setback.traffic, (None, None));
                    break;
                }
            }
        }
        Ok(())
    }

    /// The optional attribute that a create failed for. It is a failure if its value cannot be the cause.
    fn blame_for_full(
        &mut self,
        draft: &Draft,
        least: &Draft,
        updated: &Draft,
        setback: &Setback,
    ) -> Option<usize> {
        let is_optional = |node: &usize| {
            draft.has(*node) && !least.has(*node) && self.subject.sampler.is_dispensable(*node)
        };
        if let Cause::Unsettled(changes) = &setback.cause {
            let advice = self.subject.advice_on_changes(changes, &setback.traffic);
            let node = advice.0.filter(is_optional);
            if advice.1.is_some() {
                self.fail(&setback.problem, &setback.traffic, advice);
            }
            return node;
        }
        let complaint = Complaint::of(setback);
        let named = Vec::from_iter(
            complaint
                .names(self.subject, draft)
                .into_iter()
                .filter(is_optional),
        );
        let node = *named.first()?;
        // An update has taken this value, beside the same others.
        let is_proven = updated.has(node) && self.subject.sampler.parent(node).is_none();
        let is_bad_request = setback
            .traffic
            .refusal()
            .is_some_and(|own| matches!(own.status, Some(400 | 422)));
        let is_sure = named.len() == 1
            && is_bad_request
            && !complaint.says_malformed()
            && !complaint.says_missing();
        let key = match (is_proven, complaint.says_unknown()) {
            (true, unknown) if (unknown || is_sure) && !self.subject.guess(node).is_deferred => {
                "update_only"
            }
            (false, true) => "exclude",
            _ => return Some(node),
        };
        self.fail(
            &setback.summary(),
            &setback.traffic,
            (Some(node), flag(key)),
        );
        Some(node)
    }
}
