//! The text that only one object has, in the spellings that servers take.

use serde::{Deserialize, Serialize};
use tfsmith_model::live::{PREFIX, UNIQUE};
use tfsmith_model::template::placeholder;
use tfsmith_model::{Value, to_json};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mark {
    run: String,
    /// Letters, since some names may have no digit.
    serial: String,
}

impl Mark {
    pub fn new(run: &str, number: usize) -> Self {
        let letter = |place: u32| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8);
        Self {
            run: run.to_owned(),
            serial: (0..3).rev().map(letter).collect(),
        }
    }

    /// The usual one first.
    pub fn spellings(&self) -> [String; 5] {
        let Self { run, serial } = self;
        [
            format!("{PREFIX}-{run}-{serial}"),
            format!("{PREFIX}{run}{serial}"),
            format!("{PREFIX}_{run}_{serial}"),
            format!("{PREFIX:.3}{run}{serial}"),
            format!("{PREFIX}_{run}_{serial}").to_uppercase(),
        ]
    }

    pub fn usual(&self) -> String {
        let [usual, ..] = self.spellings();
        usual
    }

    /// Whether a value holds it, however the server has respelled it.
    pub fn is_in(&self, value: &Value) -> bool {
        let mut text = to_json(value).to_string().to_lowercase();
        text.retain(|letter| letter.is_ascii_alphanumeric());
        text.contains(&format!("{}{}", self.run, self.serial))
    }

    /// A text as it would be for any other object.
    pub fn removed_from(&self, text: &str) -> String {
        (self.spellings().iter()).fold(text.to_owned(), |text, own| text.replace(own, ""))
    }
}

/// A value with one spelling in place of each placeholder for it.
pub(super) fn spelled(value: &Value, spelling: &str) -> Value {
    match value {
        Value::String(text) => text.replace(&placeholder(UNIQUE), spelling).into(),
        Value::List(items) => Value::List(items.iter().map(|own| spelled(own, spelling)).collect()),
        Value::Map(entries) => Value::map(
            entries
                .iter()
                .map(|(key, own)| (key, spelled(own, spelling))),
        ),
        other => other.clone(),
    }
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
