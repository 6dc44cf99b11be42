//! One type's test: create, update, import, removal of values, destroy, and a create with all values.

use std::collections::BTreeSet;

use tfsmith_model::live::{Finding, Verdict};
use tfsmith_plugin::catch_panic;

use super::advice::{Advice, flag};

use super::creation::{Made, Object};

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
                None
            }
        }
    }

    /// Tells whether the object is gone.
    pub fn destroy(&mut self, object: &Object) -> bool {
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
                self.fail(
                    &problem,
                    &traffic,
                    (None, self.subject.advice_on_read(&traffic)),
                );
            }
        }
        false
    }
}
