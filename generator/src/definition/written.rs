//! Which keys of a mapping say something, and where they stand.

use super::vocabulary::Form;
use crate::diagnostic::Span;
use crate::read::{Entry, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    keys: Vec<(&'static str, Span)>,
    /// The `name` that an override has replaced, and by which overrides still know the mapping.
    pub first_name: Option<String>,
}

impl Written {
    /// `false`, `[]` and empty text say nothing, and take back what an earlier file said.
    pub(super) fn note(&mut self, identifier: &'static str, form: Form, entry: &Entry) {
        let key = identifier.trim_start_matches("r#");
        let is_off = match (form, &entry.value.value) {
            (Form::Any, _) => false,
            (Form::Boolean, _) => entry.value.as_bool() != Some(true),
            (_, Value::Sequence(items)) => items.is_empty(),
            _ => entry.value.as_str() == Some(""),
        };
        self.forget(key);
        self.keys.extend((!is_off).then_some((key, entry.key.span)));
    }

    pub(super) fn forget(&mut self, key: &str) {
        self.keys.retain(|(other, _)| *other != key);
    }

    /// Has a key of a derived record written even while it is empty.
    pub fn keep(&mut self, key: &'static str) {
        self.keys.push((key, Span::default()));
    }

    pub(super) fn keeps(&self, key: &'static str) -> bool {
        self.keys.contains(&(key, Span::default()))
    }

    pub fn has(&self, key: &str) -> bool {
        self.iter().any(|(own, _)| own == key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Span)> {
        self.keys.iter().copied()
    }
}
