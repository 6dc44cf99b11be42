//! The steps that change an object: an update of each attribute, drift, and the removal of values.

use serde_json::json;
use tfsmith_model::Value;
use tfsmith_model::live::{Candidate, Mend};

use super::advice::{Advice, flag, for_request, other_verb};
use super::blame::Complaint;
use super::creation::Object;
use super::draft::Draft;
use super::journal::Stored;
use super::lifecycle::Test;
use super::setback::{Attempt, Cause, Setback};
use super::subject::Settled;
use super::sweep;
use super::traffic::Haste;
use crate::driver::{exists, id};

/// How many attributes of one type are updated, the outer ones first.
const ATTRIBUTES: usize = 80;
/// How many values are sent for one of them.
const VALUES: usize = 4;
/// How many more objects are made, to see whether a create takes what an update does not.
const WITNESSES: usize = 5;

/// An update that did not work.
struct Miss {
    draft: Draft,
    setback: Box<Setback>,
    /// Whether the API took it, and still has the old value.
    is_ignored: bool,
}

/// What the updates of one object have come to.
#[derive(Default)]
struct Progress {
    accepted: usize,
    witnesses: usize,
    has_drifted: bool,
    /// Whether the API has been seen to show a write late.
    lags: bool,
    /// Whether no further update can work.
    is_over: bool,
}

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
        let Some(mut base) = subject.adding(&object.draft, node) else {
            return Ok(());
        };
        let haste = match subject.kind.waits || progress.lags {
            true => Haste::AfterErrors,
            false => Haste::AfterErrorsAndReads,
        };
        let (mut miss, mut sent) = (None::<Miss>, 0);
        let mut places = (0..subject.options(node, &object.mark).len()).peekable();
        while let Some(place) = places.peek().filter(|_| sent < VALUES) {
            let (before, draft) = (object.settled.clone(), base.picking(node, *place));
            let outcome = match self.is_news(object, &draft, node) {
                true => self.change(object, &draft, haste),
                false => Err(Setback::new(Cause::Lacking, "")),
            };
            let setback = match outcome {
                Ok(()) => return self.after_update(object, node, &before, progress),
                Err(setback) => setback,
            };
            match setback.cause {
                Cause::Stopped => return Err(setback),
                Cause::Replaces => return Ok(()),
                Cause::Lacking | Cause::Invalid => {
                    places.next();
                    continue;
                }
                _ => sent += 1,
            }
            let is_ignored = setback.traffic.refusal().is_none()
                && (subject.held(&before.instance))
                    .is_ok_and(|now| subject.at(&now, node) == subject.at(&before.held, node));
            if !self.recover(object, haste)? {
                progress.is_over = true;
            }
            if let Some(fuller) = self.demanded(&base, &setback).filter(|_| !progress.is_over) {
                base = fuller;
                continue;
            }
            let is_last = !setback.is_about_values() || progress.is_over;
            if is_last || miss.is_none() {
                miss = Some(Miss {
                    draft,
                    setback,
                    is_ignored,
                });
            }
            if is_last {
                break;
            }
            places.next();
        }
        miss.map_or(Ok(()), |miss| self.judge(object, node, miss, progress))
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

    /// A draft with an attribute that an update was refused for lacking.
    fn demanded(&self, draft: &Draft, setback: &Setback) -> Option<Draft> {
        let complaint = Complaint::of(setback);
        let mut named = complaint.names(self.subject, draft).into_iter();
        let node =
            named.find(|node| !draft.has(*node) && self.subject.sampler.can_update(*node))?;
        (setback.refusal_of_values().is_some() && complaint.says_missing())
            .then(|| self.subject.adding(draft, node))?
    }

    /// Applies a draft to the object, which takes it on only if that works.
    fn change(&self, object: &mut Object, draft: &Draft, haste: Haste) -> Attempt<()> {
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
    fn recover(&mut self, object: &mut Object, haste: Haste) -> Attempt<bool> {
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
            Err(setback) if setback.cause == Cause::Stopped => Err(setback),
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
                Err(setback) if setback.cause == Cause::Stopped => return Err(setback),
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

    /// Decides whether the definition is at fault for a miss, or merely the value that was tried.
    fn judge(
        &mut self,
        object: &mut Object,
        node: usize,
        miss: Miss,
        progress: &mut Progress,
    ) -> Attempt<()> {
        let (subject, setback) = (self.subject, &miss.setback);
        if let Some(advice) = self.fault_of_all_updates(node, &miss) {
            progress.is_over = true;
            self.fail(&setback.summary(), &setback.traffic, advice);
            return Ok(());
        }
        if let Cause::Unsettled(changes) = &setback.cause
            && let (Some(changed), Some(mend)) =
                subject.advice_on_changes(changes, &setback.traffic)
        {
            match changed != node && self.tested.contains(&changed) {
                true => {
                    let conflict = Mend::Field(
                        "conflicts".to_owned(),
                        json!([subject.sampler.path(changed)]),
                    );
                    let problem = format!("it pushes `{}` aside", subject.field(changed));
                    self.warn(&problem, &setback.traffic, (Some(node), Some(conflict)));
                }
                false => self.fail(
                    &setback.problem,
                    &setback.traffic,
                    (Some(changed), Some(mend)),
                ),
            }
            return Ok(());
        }
        let complaint = Complaint::of(setback);
        let is_vouched = subject.guess(node).candidates == [Candidate::Sample];
        // An update may check a value more strictly than a create does.
        if setback.traffic.refusal().is_some() && complaint.says_malformed() && !is_vouched {
            return Ok(());
        }
        let is_named = complaint.names(subject, &miss.draft).contains(&node);
        let problem = match miss.is_ignored {
            true => "the API takes the update, and keeps the old value".to_owned(),
            false => setback.summary(),
        };
        let mend = match self.witness(object, node, &miss.draft, progress)? {
            Some(true)
                if setback.traffic.was_cut_short
                    && miss.is_ignored
                    && self.shows_late(object, &miss.draft)? =>
            {
                progress.lags = true;
                progress.accepted += 1;
                self.check_returned(object, node);
                return Ok(());
            }
            // The object is there, so it is the request that the API does not know.
            Some(true)
                if let Some(refusal) = setback
                    .traffic
                    .refusal()
                    .filter(|own| own.status == Some(404) && !is_named) =>
            {
                progress.is_over = true;
                let is_same_url = object
                    .settled
                    .traffic
                    .last()
                    .is_some_and(|read| read.url == refusal.url);
                self.fail(
                    &problem,
                    &setback.traffic,
                    (None, other_verb(refusal, "update").filter(|_| is_same_url)),
                );
                return Ok(());
            }
            Some(true) if miss.is_ignored || setback.refusal_of_values().is_some() => {
                flag("immutable")
            }
            Some(true) => None,
            _ if is_named && complaint.says_unknown() => flag("exclude"),
            Some(false) if is_named && complaint.says_immutable() => flag("output"),
            None if is_named && complaint.says_immutable() => flag("immutable"),
            _ if is_vouched => None,
            _ => return Ok(()),
        };
        self.fail(&problem, &setback.traffic, (Some(node), mend));
        Ok(())
    }

    /// Advice, if an update was refused for what each one has: its method, its URL or another field.
    fn fault_of_all_updates(&self, node: usize, miss: &Miss) -> Option<Advice> {
        let (subject, refusal) = (self.subject, miss.setback.traffic.refusal()?);
        if let Some(mend) = for_request(refusal, "update") {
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

    /// Whether a create with the same draft keeps the attribute's value, if one can be made.
    fn witness(
        &self,
        object: &Object,
        node: usize,
        draft: &Draft,
        progress: &mut Progress,
    ) -> Attempt<Option<bool>> {
        let (subject, kind) = (self.subject, self.subject.kind);
        if progress.witnesses == WITNESSES
            || subject.guess(node).is_deferred
            || kind.is_singleton
            || !kind.has_delete
        {
            return Ok(None);
        }
        let witness = match self
            .stage
            .create(subject, draft, &subject.session.run.new_mark())
        {
            Ok(witness) => witness,
            Err(setback) if setback.cause == Cause::Stopped => return Err(setback),
            Err(setback) => {
                progress.witnesses += usize::from(setback.traffic.accepted().is_some());
                return Ok(None);
            }
        };
        progress.witnesses += 1;
        sweep::one(subject.session, witness.ticket);
        let sent = crate::value::get(&witness.config, subject.sampler.path(node));
        let held = subject.at(&witness.settled.held, node);
        let is_kept = held == sent || (witness.mark.is_in(sent) && witness.mark.is_in(held));
        Ok(Some(
            subject.is_returned(node) && is_kept && held != subject.at(&object.settled.held, node),
        ))
    }

    /// Repeats an update with all of the provider's patience, and tells whether that works.
    fn shows_late(&mut self, object: &mut Object, draft: &Draft) -> Attempt<bool> {
        match self.change(object, draft, Haste::Never) {
            Ok(()) => Ok(true),
            Err(setback) if setback.cause == Cause::Stopped => Err(setback),
            Err(_) => self
                .recover(object, Haste::AfterErrorsAndReads)
                .map(|_| false),
        }
    }

    /// Takes away all that the updates added. Many APIs cannot unset a value, which is no fault of a definition.
    pub fn removal(&mut self, object: &mut Object, least: &Draft) -> Attempt<()> {
        let subject = self.subject;
        let mut nodes = subject
            .sampler
            .removable(&object.draft.choice, subject.kind.case.settles);
        nodes.retain(|node| !least.has(*node));
        self.begin("removal of values");
        while !nodes.is_empty() {
            let before = object.settled.held.clone();
            let draft = (nodes.iter()).fold(object.draft.clone(), |draft, node| {
                subject.dropping(&draft, *node)
            });
            let setback = match self.change(object, &draft, Haste::Never) {
                Ok(()) => break,
                Err(setback) if setback.cause == Cause::Stopped => return Err(setback),
                Err(setback) => setback,
            };
            let named = Complaint::of(&setback).names(subject, &object.draft);
            let is_refused = setback.traffic.refusal().is_some();
            let blamed = Vec::from_iter(nodes.extract_if(.., |node| named.contains(node)));
            let now = subject.held(&object.settled.instance).unwrap_or_default();
            let stays = |node: &&usize| {
                is_refused || subject.at(&now, **node) == subject.at(&before, **node)
            };
            for node in blamed
                .iter()
                .filter(stays)
                .filter(|node| subject.sampler.is_leaf(**node))
            {
                let problem = "the API does not unset it, so an apply fails for whoever removes it";
                self.warn(
                    problem,
                    &Default::default(),
                    (Some(*node), flag("default_from_api")),
                );
            }
            if blamed.is_empty() {
                self.warn(&setback.summary(), &setback.traffic, (None, None));
            }
            if blamed.is_empty() || !is_refused {
                break;
            }
        }
        Ok(())
    }
}
