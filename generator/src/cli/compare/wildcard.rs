//! Patterns in which `*` stands for any text.

use anyhow::{Context, Result};
use regex::Regex;

/// Matches what any of some patterns matches whole, or everything if there is none.
pub(super) struct Wildcard(Regex);

impl Wildcard {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let choice = |pattern: &str| Vec::from_iter(pattern.split('*').map(regex::escape));
        let choices = (patterns.into_iter()).map(|pattern| choice(pattern.as_ref()).join(".*"));
        let regex = match &Vec::from_iter(choices)[..] {
            [] => String::new(),
            choices => format!("^(?s:{})$", choices.join("|")),
        };
        (Regex::new(&regex).map(Self)).context("the patterns are too long")
    }

    pub fn matches(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub fn regex(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn only_a_star_is_special() {
    let wildcard = Wildcard::new(["a.b*", "[]"]).unwrap();
    let matched = ["a.b", "a.b\nc", "[]", "axb", " []"].map(|text| wildcard.matches(text));
    assert_eq!(matched, [true, true, true, false, false]);
    assert!(Wildcard::new([""; 0]).unwrap().matches("anything"));
}
