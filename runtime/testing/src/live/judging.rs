//! Whether the definition is at fault for an update that did not work, or merely the value that was tried.

use serde_json::json;
use tfsmith_model::live::{Candidate, Mend};

use super::advice::{Advice, flag, for_request, other_verb};
use super::blame::Complaint;
use super::creation::Object;
use super::draft::Draft;
use super::setback::{Attempt, Cause, Change, Setback};
use super::sweep;
use super::test::Test;
use super::traffic::Haste;

/// How many more objects are made, to see whether a create takes what an update does not.
const WITNESSES: usize = 5;

/// An update that did not work.
pub(super) struct Miss {
    pub draft: Draft,
    pub setback: Box<Setback>,
    /// Whether the API took it, and still has the old value.
    pub is_ignored: bool,
}

/// What the updates of one object have come to.
#[derive(Default)]
pub(super) struct Progress {
    pub accepted: usize,
    pub witnesses: usize,
    pub has_drifted: bool,
    /// Whether the API has been seen to show a write late.
    pub lags: bool,
    /// Whether no further update can work.
    pub is_over: bool,
}

/// What a create makes of a value.
#[derive(PartialEq)]
enum Testimony {
    Keeps,
    /// It works, and the object lacks the value.
    Drops,
    /// It is refused, as the attribute cannot be set.
    Forbids,
    /// It is refused for another reason, or no further object may be made.
    None,
}

impl Test<'_> {
    pub fn judge(
        &mut self,
        object: &mut Object,
        node: usize,
        miss: &Miss,
        progress: &mut Progress,
    ) -> Attempt<()> {
        let (subject, setback) = (self.subject, &miss.setback);
        if let Some(advice) = self.fault_of_all_updates(node, miss, progress) {
            progress.is_over = true;
            let mut problem = setback.summary();
            if matches!(&advice.1, Some(Mend::Resource(key, _)) if key == "update_verb") {
                problem += "; if it takes no other method either, the resource is `immutable`";
            }
            self.fail(&problem, &setback.traffic, advice);
            return Ok(());
        }
        if let Cause::Unsettled(changes) = &setback.cause
            && self.judge_plan(node, changes, setback)
        {
            return Ok(());
        }
        let is_vouched = subject.guess(node).candidates == [Candidate::Sample];
        let fault = match (miss.is_ignored, setback.traffic.refusal()) {
            (true, _) => self.fault_of_ignoring(object, node, miss, progress)?,
            (false, Some(_)) => self.fault_of_refusal(object, node, miss, progress)?,
            (false, None) => {
                let testimony = self.witness(object, node, &miss.draft, progress)?;
                (testimony == Testimony::Keeps || setback.cause == Cause::Error)
                    .then_some((Some(node), None))
            }
        };
        let problem = match miss.is_ignored {
            true => "the API takes the update, and a read does not show it".to_owned(),
            false => setback.summary(),
        };
        let is_open = !self.tested.contains(&node) || object.draft != miss.draft;
        if let Some(advice) = fault.or((is_vouched && is_open).then_some((Some(node), None))) {
            self.fail(&problem, &setback.traffic, advice);
        }
        Ok(())
    }

    /// Tells whether the cause of a plan that is not empty is known.
    fn judge_plan(&mut self, node: usize, changes: &[Change], setback: &Setback) -> bool {
        let subject = self.subject;
        let (Some(changed), Some(mend)) = subject.advice_on_changes(changes, &setback.traffic)
        else {
            return false;
        };
        if changed != node && self.tested.contains(&changed) {
            let conflict = Mend::Field(
                "conflicts".to_owned(),
                json!([subject.sampler.path(changed)]),
            );
            let problem = format!("it pushes `{}` aside", subject.field(changed));
            self.warn(&problem, &setback.traffic, (Some(node), Some(conflict)));
        } else {
            self.fail(
                &setback.problem,
                &setback.traffic,
                (Some(changed), Some(mend)),
            );
        }
        true
    }

    fn fault_of_ignoring(
        &mut self,
        object: &mut Object,
        node: usize,
        miss: &Miss,
        progress: &mut Progress,
    ) -> Attempt<Option<Advice>> {
        let (subject, traffic) = (self.subject, &miss.setback.traffic);
        let unreturned = (!subject.reply_has(node, traffic))
            .then(|| subject.advice_on_unreturned(node, traffic));
        if let Some(advice) = unreturned
            .clone()
            .filter(|(_, mend)| *mend != flag("ignore_read"))
        {
            return Ok(Some(advice));
        }
        // A server that finds nothing by an id or a name may well store nothing.
        let is_plain = !subject
            .guess(node)
            .candidates
            .iter()
            .any(|own| matches!(own, Candidate::Of(_)))
            && !subject.guess(node).is_closed;
        match self.witness(object, node, &miss.draft, progress)? {
            Testimony::Keeps
                if traffic.was_cut_short && self.shows_late(object, &miss.draft)? =>
            {
                progress.lags = true;
                progress.accepted += 1;
                self.check_returned(object, node);
                Ok(None)
            }
            Testimony::Keeps => Ok(Some((Some(node), flag("immutable")))),
            Testimony::Drops if is_plain && unreturned.is_some() => Ok(unreturned),
            Testimony::Drops if is_plain && !subject.at(&object.settled.held, node).is_empty() => {
                let problem = "the API keeps a value of its own, in a create too";
                self.warn(problem, traffic, (Some(node), flag("output")));
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn fault_of_refusal(
        &self,
        object: &Object,
        node: usize,
        miss: &Miss,
        progress: &mut Progress,
    ) -> Attempt<Option<Advice>> {
        let (subject, setback) = (self.subject, &miss.setback);
        let complaint = Complaint::of(setback);
        let is_named = complaint.names(subject, &miss.draft).contains(&node);
        if let Some(mend) = subject.other_type(node, &complaint).filter(|_| is_named) {
            return Ok(Some((Some(node), Some(mend))));
        }
        // An update may check a value more strictly than a create does.
        if complaint.says_malformed() || (is_named && complaint.says_absent()) {
            return Ok(None);
        }
        let unknown_url = (setback.traffic.refusal())
            .filter(|own| own.status == Some(404) && !is_named && progress.accepted == 0);
        let mend = match (
            self.witness(object, node, &miss.draft, progress)?,
            unknown_url,
        ) {
            // The object is there, so it is the request that the API does not know.
            (Testimony::Keeps, Some(refusal)) => {
                progress.is_over = true;
                let is_read_url =
                    (object.settled.traffic.last()).is_some_and(|read| read.url == refusal.url);
                return Ok(Some((
                    None,
                    other_verb(refusal, "update").filter(|_| is_read_url),
                )));
            }
            (Testimony::Keeps, None) if !complaint.says_absent() => flag("immutable"),
            _ if !is_named => return Ok(None),
            (Testimony::Drops | Testimony::None, _) if complaint.says_immutable() => {
                flag("immutable")
            }
            (Testimony::Forbids, _) => flag("output"),
            _ if complaint.says_unknown() => flag("exclude"),
            _ => return Ok(None),
        };
        Ok(Some((Some(node), mend)))
    }

    /// Advice, if an update was refused for what each one has: its method, its URL or another field.
    fn fault_of_all_updates(
        &self,
        node: usize,
        miss: &Miss,
        progress: &Progress,
    ) -> Option<Advice> {
        let (subject, refusal) = (self.subject, miss.setback.traffic.refusal()?);
        // A kind of request that has worked is not at fault.
        if let Some(mend) = for_request(refusal, "update").filter(|_| progress.accepted == 0) {
            return Some((None, Some(mend)));
        }
        let complaint = Complaint::of(&miss.setback);
        let named = complaint.names(subject, &miss.draft);
        let is_rigid = |own: &usize| miss.draft.has(*own) && subject.sampler.parent(*own).is_none();
        let other = named
            .iter()
            .copied()
            .find(is_rigid)
            .filter(|_| !named.contains(&node) && !complaint.says_malformed())?;
        let is_sent = refusal
            .sent
            .contains(&format!("\"{}\"", subject.guess(other).json_name));
        let is_immutable = subject.sampler.attribute(other).force_new;
        match (is_sent, is_immutable) {
            (true, _) if !(complaint.says_unknown() || complaint.says_immutable()) => None,
            (true, true) => Some((Some(other), flag("create_only"))),
            (true, false) => Some((Some(other), flag("immutable"))),
            (false, _) if !complaint.says_missing() => None,
            (false, true) => Some((Some(other), flag("sent_in_update"))),
            (false, false) => Some((
                Some(other),
                Some(Mend::Resource("update_sends".to_owned(), json!("all"))),
            )),
        }
    }

    /// Creates another object from the same draft, and destroys it.
    fn witness(
        &self,
        object: &Object,
        node: usize,
        draft: &Draft,
        progress: &mut Progress,
    ) -> Attempt<Testimony> {
        let (subject, kind) = (self.subject, self.subject.kind);
        if progress.witnesses == WITNESSES
            || subject.guess(node).is_deferred
            || kind.is_singleton
            || !kind.has_delete
        {
            return Ok(Testimony::None);
        }
        let witness = match self
            .stage
            .create(subject, draft, &subject.session.run.new_mark())
        {
            Ok(witness) => witness,
            Err(setback) if setback.ends_run() => return Err(setback),
            Err(setback) => {
                progress.witnesses += usize::from(setback.traffic.accepted().is_some());
                return Ok(match setback.cause {
                    Cause::Unsettled(_) => Testimony::Drops,
                    _ if Complaint::of(&setback).says_immutable() => Testimony::Forbids,
                    _ => Testimony::None,
                });
            }
        };
        progress.witnesses += 1;
        sweep::one(subject.session, witness.ticket);
        let sent = crate::value::get(&witness.config, subject.sampler.path(node));
        let held = subject.at(&witness.settled.held, node);
        let is_kept = held == sent || (witness.mark.is_in(sent) && witness.mark.is_in(held));
        Ok(
            match subject.is_returned(node)
                && is_kept
                && held != subject.at(&object.settled.held, node)
            {
                true => Testimony::Keeps,
                false => Testimony::Drops,
            },
        )
    }

    /// Repeats an update with all of the provider's patience, and tells whether that works.
    fn shows_late(&mut self, object: &mut Object, draft: &Draft) -> Attempt<bool> {
        match self.change(object, draft, Haste::Never) {
            Ok(()) => Ok(true),
            Err(setback) if setback.ends_run() => Err(setback),
            Err(_) => self
                .recover(object, Haste::AfterErrorsAndReads)
                .map(|_| false),
        }
    }
}
