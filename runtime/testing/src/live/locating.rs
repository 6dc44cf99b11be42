//! Finding an object for which there is no state.

use anyhow::Result;
use tfsmith_model::template::placeholders;
use tfsmith_model::{Value, path};
use tfsmith_protocol::Instance;

use super::mark::Mark;
use super::subject::Subject;
use crate::driver::{ImportBy, exists, import_id, list};

pub(super) enum Found {
    Object(Instance),
    Nothing,
    /// There is no way to look.
    Unknown,
}

/// Whether an attribute is part of the object's address.
pub(super) fn addressed_by(subject: &Subject, node: usize) -> bool {
    subject
        .kind
        .case
        .hint(subject.sampler.path(node))
        .names_object
}

impl Subject<'_> {
    /// By an import, if `known` has all of the id.
    pub fn find_by_address(&self, known: &Value) -> Result<Found> {
        let is_known =
            |name: &str| known.at(name).is_known() && !known.at(name).to_text().is_empty();
        let mut forms = self.kind.case.import_forms.iter();
        let Some(form) = forms.find(|form| placeholders(form).all(is_known)) else {
            return Ok(Found::Unknown);
        };
        let found = self
            .terraform()
            .import(ImportBy::Id(&import_id(form, known)))?;
        Ok(if exists(&found) {
            Found::Object(found)
        } else {
            Found::Nothing
        })
    }

    /// The same or, where the server chooses the id, by its mark in a list.
    pub fn find(&self, planned: &Value, mark: &Mark) -> Result<Found> {
        match self.find_by_address(planned)? {
            Found::Unknown => {}
            found => return Ok(found),
        }
        let Some(items) = self.listed(planned)? else {
            return Ok(Found::Unknown);
        };
        if let Some(item) = items.iter().find(|item| mark.is_in(item)) {
            let mut known = planned.clone();
            for (name, value) in item.entries().iter().filter(|(_, own)| !own.is_null()) {
                known.put(name, value.clone());
            }
            return self.find_by_address(&known);
        }
        // Items that lack what was marked may still be ours.
        let marked = Vec::from_iter(planned.entries().iter().filter(|(_, own)| mark.is_in(own)));
        let is_anothers = |item: &Value| {
            marked
                .iter()
                .any(|(name, _)| !item.field(path::first(name)).is_null())
        };
        Ok(if items.iter().all(is_anothers) {
            Found::Nothing
        } else {
            Found::Unknown
        })
    }

    /// The objects beside the one in `known`, if they can be listed.
    pub fn listed(&self, known: &Value) -> Result<Option<Vec<Value>>> {
        match &self.kind.case.lookups.list {
            Some(name) => list(&*self.session.provider, name, known),
            None => Ok(None),
        }
    }
}
