//! The choices that several kinds of mapping share.

use serde::{Serialize, Serializer};

use super::declare::choice;
use super::vocabulary::{Decode, Decoder, Form};
use crate::model::Method;
use crate::read::Node;

choice! {
    /// Ordered from the most to the least stable.
    Version("version") {
        Ga = "ga",
        Beta = "beta",
        Nightly = "nightly",
        Alpha = "alpha",
        Private = "private",
        Internal = "internal",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Method(Method),
    /// Marks a field whose change sends no request of its own.
    Noop,
}

impl Verb {
    const WORDS: &[&str] = &["GET", "POST", "PUT", "PATCH", "DELETE", "NOOP"];

    pub fn method(self) -> Option<Method> {
        match self {
            Self::Method(method) => Some(method),
            Self::Noop => None,
        }
    }
}

impl Decode for Verb {
    const FORM: Form = Form::Choice(Self::WORDS);

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        let word = Self::WORDS[decoder.choose("verb", Self::WORDS, node)?];
        Some(Method::parse(word).map_or(Self::Noop, Self::Method))
    }
}

impl Serialize for Verb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.method().map_or("NOOP", Method::as_str))
    }
}
