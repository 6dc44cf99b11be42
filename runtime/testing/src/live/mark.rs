//! The text that only one object has, in the spellings that servers take.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use tfsmith_model::live::{PREFIX, SECRET, UNIQUE};
use tfsmith_model::template::placeholder;
use tfsmith_model::{Value, to_json};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mark {
    run: String,
    /// Letters, since some names may have no digit.
    serial: String,
    /// For its passwords, which its name must not give away.
    #[serde(skip)]
    secret: String,
}

impl Mark {
    pub fn new(run: &str, number: usize) -> Self {
        let letter = |place: u32| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8);
        Self {
            run: run.to_owned(),
            serial: (0..3).rev().map(letter).collect(),
            // The keys of a `RandomState` come from the operating system.
            secret: format!("{:016x}", RandomState::new().hash_one(number)),
        }
    }

    /// The first of a run's marks that a value holds.
    pub fn found_in(value: &Value, run: &str) -> Option<Self> {
        let text = bare(value);
        let mut rests = [PREFIX, &PREFIX[..2]]
            .into_iter()
            .filter_map(|own| Some(text.split_once(&format!("{own}{run}"))?.1));
        Some(Self {
            run: run.to_owned(),
            serial: rests.next()?.get(..3)?.to_owned(),
            secret: String::new(),
        })
    }

    /// The usual one first.
    pub fn spellings(&self) -> [String; 5] {
        let Self { run, serial, .. } = self;
        [
            format!("{PREFIX}-{run}-{serial}"),
            format!("{PREFIX}{run}{serial}"),
            format!("{PREFIX}_{run}_{serial}"),
            format!("{PREFIX:.2}{run}{serial}"),
            format!("{PREFIX}_{run}_{serial}").to_uppercase(),
        ]
    }

    pub fn run(&self) -> &str {
        &self.run
    }

    pub fn usual(&self) -> String {
        let [usual, ..] = self.spellings();
        usual
    }

    /// Whether a value holds it, however the server has respelled it.
    pub fn is_in(&self, value: &Value) -> bool {
        bare(value).contains(&format!("{}{}", self.run, self.serial))
    }

    /// Whether an object is this mark's, given what was sent and what it has for some attributes,
    /// unless it has none of them. A mark outweighs a reference, which our other objects may share.
    pub fn owns<'v>(&self, values: impl Iterator<Item = (&'v Value, &'v Value)>) -> Option<bool> {
        let shown = values.filter(|(_, held)| !held.is_empty());
        let (marked, references): (Vec<_>, Vec<_>) = shown.partition(|(sent, _)| self.is_in(sent));
        match (&marked[..], &references[..]) {
            ([], []) => None,
            ([], _) => Some(
                references
                    .iter()
                    .all(|(sent, held)| bare(sent) == bare(held)),
            ),
            _ => Some(marked.iter().any(|(_, held)| self.is_in(held))),
        }
    }

    /// A value with one spelling, and the secret, in place of their placeholders.
    pub fn fill(&self, value: &Value, spelling: &str) -> Value {
        let fill = |own| self.fill(own, spelling);
        match value {
            Value::String(text) => {
                let text = text.replace(&placeholder(UNIQUE), spelling);
                text.replace(&placeholder(SECRET), &self.secret).into()
            }
            Value::List(items) => Value::List(items.iter().map(fill).collect()),
            Value::Map(entries) => Value::map(entries.iter().map(|(key, own)| (key, fill(own)))),
            other => other.clone(),
        }
    }

    /// A text as it would be for any other object.
    pub fn removed_from(&self, text: &str) -> String {
        (self.spellings().iter()).fold(text.to_owned(), |text, own| text.replace(own, ""))
    }
}

/// A value's letters and digits, in lower case, which servers leave as they are.
fn bare(value: &Value) -> String {
    let mut text = to_json(value).to_string().to_lowercase();
    text.retain(|letter| letter.is_ascii_alphanumeric());
    text
}

#[test]
fn a_mark_is_found_in_any_spelling_and_in_no_other_objects_name() {
    let (mark, next) = (Mark::new("bcdfg", 27), Mark::new("bcdfg", 28));
    assert_eq!(mark.usual(), "tfsmith-bcdfg-abb");
    for spelling in mark.spellings() {
        let value = Value::map([("email", format!("{spelling}@example.com").into())]);
        assert!(mark.is_in(&value) && !next.is_in(&value), "{spelling}");
    }
}
