//! What one type's test has found so far.

use std::collections::BTreeSet;

use tfsmith_model::live::{Event, Finding, Verdict};
use tfsmith_model::{Value, path};

use super::advice::{Advice, flag};
use super::creation::Object;
use super::stage::Stage;
use super::subject::Subject;
use super::traffic::Traffic;

pub(super) struct Test<'a> {
    pub subject: &'a Subject<'a>,
    pub stage: &'a Stage<'a>,
    /// Words for the step that it is in.
    pub step: String,
    pub verdict: &'a mut Verdict,
    /// The attributes that were written and read back.
    pub tested: BTreeSet<usize>,
}

impl Test<'_> {
    pub fn begin(&mut self, step: impl Into<String>) {
        self.step = step.into();
        (self.stage.session.run.tell)(&Event::Step {
            name: self.subject.name.to_owned(),
            step: self.step.clone(),
        });
    }

    pub fn fail(&mut self, problem: &str, traffic: &Traffic, advice: Advice) {
        let finding = self.subject.finding(&self.step, problem, traffic, advice);
        (self.verdict.warnings).retain(|own| own.field.is_none() || own.field != finding.field);
        add(&mut self.verdict.failures, finding);
    }

    pub fn warn(&mut self, problem: &str, traffic: &Traffic, advice: Advice) {
        let finding = self.subject.finding(&self.step, problem, traffic, advice);
        add(&mut self.verdict.warnings, finding);
    }

    /// Settling hides a value that is lost on its way, or on its way back.
    pub fn check_returned(&mut self, object: &Object, node: usize) {
        let (subject, settled) = (self.subject, &object.settled);
        if !self.is_lost(object, node) {
            // A number has no other spelling.
            let [sent, held] =
                [&settled.instance.state, &settled.held].map(|own| subject.at(own, node));
            if !matches!((sent, held), (Value::Int(sent), Value::Int(held)) if sent != held) {
                self.tested.insert(node);
            }
            return;
        }
        if subject.reply_has(node, &settled.traffic) {
            return;
        }
        match subject.advice_on_unreturned(node, &settled.traffic) {
            advice if advice.1 == flag("ignore_read") => {
                self.warn(
                    "the API takes it and does not return it, so drift goes unseen",
                    &Traffic::default(),
                    advice,
                );
            }
            advice => self.fail(
                "the API returns it in another place",
                &settled.traffic,
                advice,
            ),
        }
    }

    /// Whether an attribute was sent, and a read that should have it has no value for it.
    pub fn is_lost(&self, object: &Object, node: usize) -> bool {
        let (subject, settled) = (self.subject, &object.settled);
        subject.is_returned(node)
            && !subject.at(&settled.instance.state, node).is_empty()
            && subject.at(&settled.held, node).is_empty()
    }

    /// Counts by top-level attribute.
    pub fn tally(&mut self) {
        let outer = |node: usize| path::first(self.subject.sampler.path(node)).to_owned();
        let tested = BTreeSet::from_iter(self.tested.iter().copied().map(outer));
        let all = BTreeSet::from_iter(self.subject.leaves().map(outer));
        self.verdict.untested = all.difference(&tested).cloned().collect();
        self.verdict.tested = tested.into_iter().collect();
    }
}

/// One fault may show in several steps.
fn add(findings: &mut Vec<Finding>, new: Finding) {
    let is_same =
        |own: &Finding| own.mend.is_some() && own.mend == new.mend && own.field == new.field;
    if !findings.iter().any(is_same) {
        findings.push(new);
    }
}
