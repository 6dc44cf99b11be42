//! The constants that a definition passes to a hook.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    String(String),
    Int(i64),
    Float(f64),
    Bool(bool),
    List(Vec<Argument>),
    Tuple(Vec<Argument>),
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::String(text) => write!(f, "{text:?}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::Tuple(items) => write!(f, "({})", joined(items)),
        }
    }
}

pub(super) fn joined(arguments: &[Argument]) -> String {
    arguments
        .iter()
        .map(Argument::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}
