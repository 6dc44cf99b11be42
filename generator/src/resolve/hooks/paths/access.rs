//! What a hook demands of a resource by naming an attribute.

use std::rc::Rc;

use super::known::{Place, Text};
use crate::diagnostic::Span;

/// One use of a literal as the name of an attribute.
pub(super) struct Access {
    pub literal: Rc<Text>,
    /// The name or the path in the literal.
    pub path: String,
    /// What it is a path into, if that is known. For a read, the value that is read.
    pub base: Option<Place>,
    pub demand: Demand,
    /// The method that uses it.
    pub call: Span,
}

/// What a resource must have for an [`Access`] to work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Demand {
    Path,
    /// An entry of the expander or the flattener: a top-level attribute, or an inline object.
    Entry,
    Placeholder,
    Read(Class),
}

/// The types that `Value`'s readers tell apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Text,
    Number,
    Boolean,
    List,
    Map,
}

impl Class {
    /// Its name, and how to read it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Text => ("text", "`as_str()`"),
            Self::Number => ("a number", "`as_int()`, `as_float()` or `to_text()`"),
            Self::Boolean => ("a boolean", "`as_bool()` or `to_text()`"),
            Self::List => (
                "a list",
                "`items()`, or with `at(name)` if it is a block that stands once",
            ),
            Self::Map => ("a map", "`entries()`"),
        }
    }
}
