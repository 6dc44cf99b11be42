//! Finding an object for which there is no state.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use tfsmith_model::live::Candidate;
use tfsmith_model::template::placeholders;
use tfsmith_model::{Value, to_json};
use tfsmith_protocol::Instance;

use super::mark::Mark;
use super::subject::Subject;
use super::turns::lock;
use crate::driver::{ImportBy, exists, import_id, list};
use crate::value::{of_placeholder, overlaid};

pub(super) enum Found {
    Object(Instance),
    Nothing,
    /// There is no way to look.
    Unknown,
}

impl Subject<'_> {
    /// The first form of an import id for which `known` has all values.
    pub fn import_form(&self, known: &Value) -> Option<&String> {
        let is_known = |name: &str| {
            let value = of_placeholder(known, name);
            value.is_known() && !value.to_text().is_empty()
        };
        (self.kind.case.import_forms.iter()).find(|form| placeholders(form).all(is_known))
    }

    pub fn find_by_address(&self, known: &Value) -> Result<Found> {
        let Some(form) = self.import_form(known) else {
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
    pub fn find(&self, planned: &Value, mark: &Mark, proofs: &[String]) -> Result<Found> {
        let is_ours = |object: &Value| {
            mark.owns((proofs.iter()).map(|name| (planned.field(name), object.field(name))))
        };
        let read = |known: &Value| match self.find_by_address(known)? {
            Found::Object(found) if is_ours(&found.state) == Some(false) => {
                bail!("its URL leads to another object")
            }
            found => Ok(found),
        };
        match read(planned)? {
            Found::Unknown => {}
            found => return Ok(found),
        }
        let Some(items) = self.listed(planned)? else {
            return Ok(Found::Unknown);
        };
        let Some(item) = items.iter().find(|item| is_ours(item) == Some(true)) else {
            let is_certain = items.iter().all(|item| is_ours(item).is_some());
            return Ok(if is_certain {
                Found::Nothing
            } else {
                Found::Unknown
            });
        };
        match read(&overlaid(planned, item))? {
            Found::Object(found) => Ok(Found::Object(found)),
            _ => bail!("its list has it, and its own URL does not"),
        }
    }

    /// The values in `known` that say where the object lies: its parents, and what it must refer to.
    pub fn scope(&self, known: &Value) -> Value {
        let refers = |node: &usize| {
            let mut candidates = self.guess(*node).candidates.iter();
            self.guess(*node).is_closed || matches!(candidates.next(), Some(Candidate::Of(_)))
        };
        let outer = self.leaves().filter(|node| {
            self.sampler.parent(*node).is_none() && !self.sampler.is_dispensable(*node)
        });
        Value::map(
            outer
                .filter(refers)
                .map(|node| (self.field(node), self.at(known, node).clone())),
        )
    }

    /// The ids in the list beside `known` when the run first read it, which it does now if it has not.
    pub fn taken_ids(&self, known: &Value) -> Option<BTreeSet<String>> {
        self.stock(known).unwrap_or_else(|| {
            let id = |item: &Value| Some(item.field("id").to_text()).filter(|own| !own.is_empty());
            let ids = (self.listed(known).ok().flatten())
                .and_then(|items| items.iter().map(id).collect());
            let mut lists = lock(&self.session.run.stock);
            lists.entry(self.list_key(known)).or_insert(ids).clone()
        })
    }

    /// The same, if the run has tried to read that list.
    pub fn stock(&self, known: &Value) -> Option<Option<BTreeSet<String>>> {
        lock(&self.session.run.stock)
            .get(&self.list_key(known))
            .cloned()
    }

    fn list_key(&self, known: &Value) -> String {
        format!("{} {}", self.name, to_json(&self.scope(known)))
    }

    /// The objects beside the one in `known`, if they can be listed.
    pub fn listed(&self, known: &Value) -> Result<Option<Vec<Value>>> {
        let Some(name) = &self.kind.case.lookups.list else {
            return Ok(None);
        };
        let (provider, scope) = (&*self.session.provider, self.scope(known));
        match list(provider, name, known, &scope) {
            // A filter may want another form of the value than the attribute has.
            Err(_) if !scope.entries().values().all(Value::is_null) => {
                list(provider, name, known, &Value::Null)
            }
            outcome => outcome,
        }
    }
}
