//! Finding an object for which there is no state.

use anyhow::Result;
use tfsmith_model::Value;
use tfsmith_model::template::placeholders;
use tfsmith_protocol::Instance;

use super::mark::bare;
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

    /// The same or, where the server chooses the id, in a list, by values that no other object has.
    pub fn find(&self, planned: &Value, proofs: &[String]) -> Result<Found> {
        match self.find_by_address(planned)? {
            Found::Unknown => {}
            found => return Ok(found),
        }
        let Some(items) = self.listed(planned)? else {
            return Ok(Found::Unknown);
        };
        // Whether an item has them, unless it lacks them all.
        let is_ours = |item: &Value| {
            let telling = proofs.iter().filter(|name| !item.field(name).is_null());
            let same = telling.map(|name| bare(item.field(name)) == bare(planned.field(name)));
            same.reduce(|all, own| all && own)
        };
        if let Some(item) = items.iter().find(|item| is_ours(item) == Some(true)) {
            let mut known = planned.clone();
            for (name, value) in item.entries().iter().filter(|(_, own)| !own.is_null()) {
                known.put(name, value.clone());
            }
            return self.find_by_address(&known);
        }
        Ok(match items.iter().all(|item| is_ours(item).is_some()) {
            true => Found::Nothing,
            false => Found::Unknown,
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
