//! The step that creates an object with all values at once.

use super::advice::flag;
use super::blame::Complaint;
use super::creation::Object;
use super::draft::Draft;
use super::setback::{Attempt, Cause, Setback};
use super::test::Test;

impl Test<'_> {
    /// A replacement sends at once what the updates set one by one, and what only a create takes.
    pub fn create_in_full(&mut self, updated: Draft, least: &Draft) -> Attempt<()> {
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
            let mark = self.stage.session.run.new_mark();
            let setback = match self.stage.create(subject, &draft, &mark) {
                Ok(object) => {
                    self.check_full(&object, &updated);
                    self.destroy(&object);
                    break;
                }
                Err(setback) if setback.ends_run() => return Err(setback),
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

    fn check_full(&mut self, object: &Object, updated: &Draft) {
        let subject = self.subject;
        for node in subject.leaves().filter(|node| object.draft.has(*node)) {
            let is_outer = subject.sampler.parent(node).is_none();
            if !updated.has(node) {
                self.check_returned(object, node);
            } else if is_outer
                && self.tested.contains(&node)
                && !subject.guess(node).is_deferred
                && self.is_lost(object, node)
            {
                let problem = "the API keeps it in an update, and drops it in a create";
                self.fail(
                    problem,
                    &object.settled.traffic,
                    (Some(node), flag("update_only")),
                );
            }
        }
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
