//! Telling the object that a create has made from one that was there before.

use std::collections::BTreeSet;

use anyhow::Context;
use tfsmith_model::{Value, to_json};
use tfsmith_protocol::Instance;

use super::draft::{Draft, Pick};
use super::journal::Entry;
use super::locating::Found;
use super::mark::Mark;
use super::setback::{Attempt, Cause, Setback};
use super::subject::Subject;
use super::traffic::Traffic;

use crate::driver::id;

/// What is known before a create.
pub(super) struct Claim<'a> {
    subject: &'a Subject<'a>,
    mark: &'a Mark,
    planned: Value,
    /// The attributes whose values no object had before the run: marks, and references to its own objects.
    proofs: Vec<usize>,
    /// The ids in its list, where the server chooses the id and that list can be read.
    taken: Option<BTreeSet<String>>,
    /// The state of a singleton.
    original: Option<Value>,
}

impl<'a> Claim<'a> {
    /// Fails if the create would take over an object.
    pub fn stake(
        subject: &'a Subject,
        draft: &Draft,
        mark: &'a Mark,
        planned: &Value,
    ) -> Attempt<Self> {
        let is_proof = |node: &usize| match subject.picked(draft, *node, 0, mark) {
            Some(Pick::Value(value)) => mark.is_in(&value),
            pick => pick.is_some(),
        };
        let chosen = subject.leaves().filter(|node| draft.has(*node));
        let mut claim = Self {
            subject,
            mark,
            planned: planned.clone(),
            proofs: chosen.filter(is_proof).collect(),
            taken: None,
            original: None,
        };
        let is_singleton = subject.kind.is_singleton;
        let mut hints = claim
            .proofs
            .iter()
            .map(|node| subject.kind.case.hint(subject.sampler.path(*node)));
        let is_new_address = hints.any(|hint| hint.names_object);
        let found = match subject.import_form(planned) {
            Some(_) if is_new_address && !is_singleton => Found::Nothing,
            _ => (subject.find_by_address(planned))
                .context("look for the object before the create")?,
        };
        match found {
            Found::Object(found) if is_singleton => claim.original = Some(found.state),
            Found::Object(found) => {
                let problem = format!(
                    "{:?} exists, and no name that was tried is free",
                    id(&found)
                );
                return Err(Setback::new(Cause::Taken, problem));
            }
            Found::Unknown if is_singleton => {
                let problem = "it cannot be imported, and so could not be set back";
                return Err(Setback::new(Cause::Lacking, problem));
            }
            Found::Unknown => claim.taken = subject.taken_ids(planned),
            Found::Nothing => {}
        }
        Ok(claim)
    }

    pub fn entry(&self) -> Entry {
        let proofs = self.proofs.iter().map(|node| self.subject.field(*node));
        Entry {
            proofs: proofs.filter(|own| !own.contains('.')).collect(),
            original: self.original.as_ref().map(to_json),
            ..Entry::new(self.subject, self.mark.clone(), &self.planned)
        }
    }

    /// Whether the object that the provider has after the create is the run's own. No status proves
    /// that: a create may answer with an object that matches in part, and a wrong URL leads anywhere.
    pub fn covers(&self, made: &Instance, held: &Value, traffic: &Traffic) -> bool {
        let was_there = (self.taken.as_ref()).map(|ids| ids.contains(&id(made)));
        match self.is_proven(held) {
            _ if self.subject.kind.is_singleton => true,
            Some(true) => true,
            // The server may have replaced the name.
            Some(false) => {
                was_there == Some(false)
                    && traffic.claims_creation()
                    && !self.mark.is_in(&traffic.first_reply())
            }
            None => was_there != Some(true),
        }
    }

    fn is_proven(&self, held: &Value) -> Option<bool> {
        let subject = self.subject;
        let shown = self
            .proofs
            .iter()
            .filter(|node| subject.is_returned(**node));
        (self.mark)
            .owns(shown.map(|node| (subject.at(&self.planned, *node), subject.at(held, *node))))
    }
}
