//! Applying another configuration to an object.

use super::creation::Object;
use super::draft::Draft;
use super::journal::Stored;
use super::setback::Attempt;
use super::subject::Settled;
use super::test::Test;
use super::traffic::Haste;
use crate::driver::{exists, id};

impl Test<'_> {
    /// Applies a draft to the object, which takes it on only if that works.
    pub fn change(&self, object: &mut Object, draft: &Draft, haste: Haste) -> Attempt<()> {
        let (subject, terraform) = (self.subject, self.subject.terraform());
        let config = self.stage.fill(subject, draft, &object.mark)?;
        let ((instance, held), traffic) = subject.calling(haste, || {
            let prior = object.settled.instance.clone();
            let plan = subject.plan(&prior, &config)?;
            if plan.instance.state == prior.state {
                return subject.settle(&prior, &config);
            }
            let applied = terraform.carry_out(&prior, &plan, &config);
            // Even an update that fails may have moved the object.
            if exists(&applied.value) && (!applied.failed() || id(&applied.value) != id(&prior)) {
                let made = Some(Stored::of(&applied.value));
                subject
                    .session
                    .run
                    .journal
                    .edit(object.ticket, |entry| entry.made = made)?;
            }
            if exists(&applied.value) && id(&applied.value) != id(&prior) {
                object.settled.instance = applied.value.clone();
            }
            subject.settle(&applied.into_result()?, &config)
        })?;
        (object.draft, object.config) = (draft.clone(), config);
        object.settled = Settled {
            instance,
            held,
            traffic,
        };
        Ok(())
    }

    /// Undoes whatever part of a failed update took effect. Tells whether that worked.
    pub fn recover(&mut self, object: &mut Object, haste: Haste) -> Attempt<bool> {
        let terraform = self.subject.terraform();
        let read = self
            .subject
            .calling(haste, || Ok(terraform.refresh(&object.settled.instance)?));
        let outcome = read.and_then(|(read, _)| {
            if exists(&read) {
                object.settled.instance = read;
            }
            self.change(object, &object.draft.clone(), haste)
        });
        match outcome {
            Err(setback) if setback.ends_run() => Err(setback),
            Err(setback) => {
                let problem = format!(
                    "the object cannot be set back, so the updates end: {}",
                    setback.summary()
                );
                self.warn(&problem, &setback.traffic, (None, None));
                Ok(false)
            }
            Ok(()) => Ok(true),
        }
    }
}
