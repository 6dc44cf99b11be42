//! How the hooks that are bound stand to the code of Magic Modules that they replace.

use indexmap::IndexMap;

use crate::diagnostic::Span;

/// One resource's use of a hook that stands for code in the checkout.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// What tables and locks call the hook.
    pub key: String,
    /// The resource's type, or the pattern of its IAM types.
    pub resource: String,
    pub span: Span,
    /// Whether the platform binds it, for every product.
    pub is_shared: bool,
    /// A digest for each file of its source, by path.
    pub source: IndexMap<String, String>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// The source was accepted, for these releases. There are none for a user's hook that passes on
    /// the record of the built-in one.
    Accepted(Vec<String>),
    /// Another source was accepted for this release. The file nearest to the definition is first.
    Changed { release: String, files: Vec<String> },
    /// No source was ever accepted.
    Unknown,
    /// The definition names this template, and it is not there.
    Gone(String),
}

impl Review {
    pub fn is_verified(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted(_))
    }
}
