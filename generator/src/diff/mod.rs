//! What changed between two IRs, and which of it breaks users.

mod accepted;
mod demand;
mod field;
mod groups;
mod markup;
mod report;
mod resource;
mod rule;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Span;
use crate::ir::{self, Product};
use crate::model::path;
pub(crate) use accepted::accept;
pub(crate) use report::Report;
use rule::{Impact, Rule};

#[derive(Debug)]
pub(crate) struct Change {
    rule: Rule,
    /// A resource type, or `data.` and a data source's.
    subject: String,
    /// The dotted attribute path, empty for the subject itself.
    path: String,
    /// In the new definitions or, for what is gone, in the old.
    span: Span,
    /// What differs, with all text from definitions in [`markup::code`]. The rule says what that does to users.
    detail: String,
    /// Why a break is let through.
    accepted: Option<String>,
}

/// The changes of one subject.
struct Log<'a> {
    subject: &'a str,
    changes: &'a mut Vec<Change>,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Resource(&'a ir::Resource),
    DataSource(&'a ir::Resource, &'a ir::DataSource),
    Iam(&'a ir::Iam),
}

/// Every change, breaking ones first.
pub(crate) fn compare(old: &[Product], new: &[Product]) -> Vec<Change> {
    let (old, new) = (subjects(old), subjects(new));
    let mut changes = Vec::new();
    for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let mut log = Log {
            subject: name,
            changes: &mut changes,
        };
        match (old.get(name), new.get(name)) {
            (Some(Subject::Resource(old)), Some(Subject::Resource(new))) => {
                resource::compare(old, new, &mut log)
            }
            (Some(Subject::DataSource(was_of, old)), Some(Subject::DataSource(is_of, new))) => {
                resource::compare_data_sources((was_of, old), (is_of, new), &mut log);
            }
            (Some(Subject::Iam(old)), Some(Subject::Iam(new))) => {
                resource::compare_iam(old, new, &mut log)
            }
            (Some(old), _) => log.add(Rule::TypeRemoved, "", old.span(), "removed"),
            (None, Some(new)) => log.add(Rule::TypeAdded, "", new.span(), "added"),
            (None, None) => {}
        }
    }
    changes.sort_by_key(|change| change.rule.impact());
    changes
}

fn subjects(products: &[Product]) -> BTreeMap<String, Subject<'_>> {
    let mut subjects = BTreeMap::new();
    for product in products {
        for resource in &product.resources {
            subjects.insert(resource.type_name.clone(), Subject::Resource(resource));
            if let Some(source) = &resource.data_source {
                subjects.insert(
                    format!("data.{}", source.type_name),
                    Subject::DataSource(resource, source),
                );
            }
        }
        for iam in &product.iam {
            let data_source = iam
                .data_source
                .then(|| format!("data.{}", iam.types.policy));
            let names = iam.types.all().into_iter().cloned().chain(data_source);
            subjects.extend(names.map(|name| (name, Subject::Iam(iam))));
        }
    }
    subjects
}

impl Change {
    fn address(&self) -> String {
        path::join(&self.subject, &self.path)
    }

    pub fn breaks_users(&self) -> bool {
        self.rule.impact() == Impact::Breaking && self.accepted.is_none()
    }
}

impl Log<'_> {
    fn add(&mut self, rule: Rule, path: &str, span: Span, detail: impl Into<String>) {
        let (subject, path) = (self.subject.to_owned(), path.to_owned());
        self.changes.push(Change {
            rule,
            subject,
            path,
            span,
            detail: detail.into(),
            accepted: None,
        });
    }
}

impl Subject<'_> {
    fn span(self) -> Span {
        match self {
            Self::Resource(resource) | Self::DataSource(resource, _) => resource.span,
            Self::Iam(iam) => iam.span,
        }
    }
}
