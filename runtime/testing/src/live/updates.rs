//! The step that updates each attribute, and sees drift.

use std::collections::VecDeque;

use serde_json::json;
use tfsmith_model::Value;
use tfsmith_model::live::Mend;

use super::advice::flag;
use super::blame::Complaint;
use super::creation::Object;
use super::draft::Draft;
use super::judging::{Miss, Progress};
use super::setback::{Attempt, Cause};
use super::subject::Settled;
use super::test::Test;
use super::traffic::Haste;
use crate::driver::id;

/// How many attributes of one type are updated, the outer ones first.
const ATTRIBUTES: usize = 80;
/// How many values are sent for one of them.
const VALUES: usize = 4;

impl Test<'_> {
    pub fn updates(&mut self, object: &mut Object) -> Attempt<()> {
        let (subject, mut progress) = (self.subject, Progress::default());
        let failures = self.verdict.failures.len();
        for node in subject
            .leaves()
            .filter(|node| subject.sampler.can_update(*node))
            .take(ATTRIBUTES)
        {
            if !progress.is_over {
                self.begin(format!("update of `{}`", subject.field(node)));
                self.update(object, node, &mut progress)?;
            }
        }
        // With no update that works, the fault is not that of single fields.
        let own = &mut self.verdict.failures[failures..];
        if let [first, _, ..] = own
            && progress.accepted == 0
            && first.mend == flag("immutable")
        {
            first.mend = Some(Mend::Resource("immutable".to_owned(), json!(true)));
            first.problem += ", and no other update works either";
            self.verdict.failures.truncate(failures + 1);
        }
        Ok(())
    }

    fn update(&mut self, object: &mut Object, node: usize, progress: &mut Progress) -> Attempt<()> {
        let subject = self.subject;
        let Some(base) = subject.adding(&object.draft, node) else {
            return Ok(());
        };
        let haste = match subject.kind.waits || progress.lags {
            true => Haste::AfterErrors,
            false => Haste::AfterErrorsAndReads,
        };
        let places = 0..subject.options(node, &object.mark).len();
        let mut drafts = VecDeque::from_iter(places.map(|place| base.picking(node, place)));
        let (mut miss, mut sent) = (None, 0);
        while let Some(draft) = drafts
            .pop_front()
            .filter(|_| sent < VALUES && !progress.is_over)
        {
            if !self.is_news(object, &draft, node) {
                continue;
            }
            let before = object.settled.clone();
            let setback = match self.change(object, &draft, haste) {
                Ok(()) => return self.after_update(object, node, &before, progress),
                Err(setback) => setback,
            };
            match setback.cause {
                Cause::Stopped | Cause::ShutOut => return Err(setback),
                Cause::Replaces => return Ok(()),
                Cause::Lacking | Cause::Invalid => continue,
                _ => sent += 1,
            }
            let is_ignored = setback.traffic.refusal().is_none() && self.is_unmoved(&before, node);
            progress.is_over |= !self.recover(object, haste)?;
            if !setback.is_about_values() {
                miss = Some(Miss {
                    draft,
                    setback,
                    is_ignored,
                });
                break;
            }
            let complaint = Complaint::of(&setback);
            if let Some(lacking) = self.demanded(&draft, &complaint) {
                let fuller = [draft]
                    .into_iter()
                    .chain(drafts)
                    .filter_map(|own| subject.adding(&own, lacking));
                drafts = fuller.collect();
                continue;
            }
            if miss.is_none() {
                let offered = subject.offering(&draft, node, &complaint.offers());
                drafts = offered.into_iter().chain(drafts).collect();
                miss = Some(Miss {
                    draft,
                    setback,
                    is_ignored,
                });
            }
        }
        miss.map_or(Ok(()), |miss| self.judge(object, node, &miss, progress))
    }

    /// Whether the API still has an attribute's earlier value.
    fn is_unmoved(&self, before: &Settled, node: usize) -> bool {
        let subject = self.subject;
        (subject.held(&before.instance))
            .is_ok_and(|now| subject.at(&now, node) == subject.at(&before.held, node))
    }

    /// Whether a draft has another value for an attribute than the object has.
    fn is_news(&self, object: &Object, draft: &Draft, node: usize) -> bool {
        let config = self
            .stage
            .fill(self.subject, draft, &object.mark)
            .unwrap_or_default();
        let value = crate::value::get(&config, self.subject.sampler.path(node));
        let can_send = self.subject.kind.case.clears || !value.is_empty();
        let is_old = |state| match self.subject.at(state, node) {
            Value::Null => value.is_empty(),
            old => old == value,
        };
        can_send
            && !value.is_null()
            && !is_old(&object.settled.held)
            && (!object.draft.has(node) || !is_old(&object.settled.instance.state))
    }

    /// The optional attribute that an update was refused for lacking.
    fn demanded(&self, draft: &Draft, complaint: &Complaint) -> Option<usize> {
        let subject = self.subject;
        let can_add = |node: &usize| {
            !draft.has(*node)
                && subject.sampler.can_update(*node)
                && subject.adding(draft, *node).is_some()
        };
        (complaint.names(subject, draft).into_iter().find(can_add))
            .filter(|_| complaint.says_missing())
    }

    fn after_update(
        &mut self,
        object: &mut Object,
        node: usize,
        before: &Settled,
        progress: &mut Progress,
    ) -> Attempt<()> {
        let subject = self.subject;
        progress.accepted += 1;
        self.check_returned(object, node);
        let old = subject.at(&before.held, node);
        let is_visible = subject.is_returned(node) && old != subject.at(&object.settled.held, node);
        if is_visible
            && !progress.has_drifted
            && id(&before.instance) == id(&object.settled.instance)
        {
            progress.has_drifted = true;
            self.drift(node, before)?;
        }
        // A switch that stayed on could keep later updates from working.
        if let Value::Bool(_) = subject.at(&object.settled.instance.state, node)
            && subject.kind.case.clears
        {
            let back = object
                .draft
                .picking(node, 1 - object.draft.pick(node).min(1));
            match self.change(object, &back, Haste::AfterErrorsAndReads) {
                Err(setback) if setback.ends_run() => return Err(setback),
                Err(setback) if !matches!(setback.cause, Cause::Lacking | Cause::Invalid) => {
                    self.warn(
                        "the API does not switch it back",
                        &setback.traffic,
                        (Some(node), None),
                    );
                    progress.is_over |= !self.recover(object, Haste::AfterErrorsAndReads)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// To whoever still has the state from before an update, another client has made that.
    fn drift(&mut self, node: usize, before: &Settled) -> Attempt<()> {
        let (subject, terraform) = (self.subject, self.subject.terraform());
        let (read, traffic) =
            subject.calling(Haste::Never, || Ok(terraform.refresh(&before.instance)?))?;
        if subject
            .changes(&before.instance.state, &read.state)
            .is_empty()
        {
            self.fail(
                "a refresh does not show that another client has changed it",
                &traffic,
                (Some(node), None),
            );
        }
        Ok(())
    }
}
