//! Keeps sensitive values and credentials out of messages, in which an API may repeat them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use regex::Regex;

use crate::path::children;
use crate::{Attribute, Error, Value, anyhow};

const HIDDEN: &str = "(sensitive value)";

/// How many characters of a handler's message the user gets to see.
const READABLE_LENGTH: usize = 1_500;

/// A secret of this length is hidden even inside a word. A shorter one could be there by chance.
const DISTINCT_LENGTH: usize = 8;

/// A word of this length is hidden even without the rest of its secret, as a line of a key is.
const TELLING_LENGTH: usize = 20;

static CREDENTIALS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Keeps a credential out of every message and log line of this process, from now on.
pub fn keep_secret(credential: &str) {
    let mut credentials = CREDENTIALS.lock().unwrap_or_else(PoisonError::into_inner);
    credentials.insert(credential.to_owned());
}

/// The texts that a message must not show.
pub(crate) struct Secrets(BTreeSet<String>);

impl Secrets {
    pub fn credentials() -> Self {
        let credentials = CREDENTIALS.lock().unwrap_or_else(PoisonError::into_inner);
        Self(credentials.clone())
    }

    /// The credentials, and all that is sensitive or write-only in these objects.
    pub fn in_objects<'v>(
        block: &[Attribute],
        objects: impl IntoIterator<Item = &'v Value>,
    ) -> Self {
        let mut secrets = Self::credentials();
        for object in objects {
            secrets.add_object(block, object);
        }
        secrets
    }

    /// Makes credentials of them all.
    pub fn keep(self) {
        self.0.iter().for_each(|secret| keep_secret(secret));
    }

    /// The text with no secret in it.
    pub fn hide(&self, text: &str) -> String {
        let words = words(text);
        let mut places = Vec::new();
        for secret in self.0.iter().filter(|secret| !secret.trim().is_empty()) {
            places.extend(occurrences(secret, text, &words));
            if secret.len() >= DISTINCT_LENGTH / 2 {
                let encoded = BASE64_STANDARD_NO_PAD.encode(secret);
                places.extend(occurrences(&encoded, text, &words));
            }
        }
        places.sort_unstable_by_key(|place| place.start);

        let mut shown = String::new();
        let mut end = None;
        for place in places {
            if end.is_none_or(|end| place.start > end) {
                shown += &text[end.unwrap_or(0)..place.start];
                shown += HIDDEN;
            }
            end = end.max(Some(place.end));
        }
        shown + &text[end.unwrap_or(0)..]
    }

    /// Text that may quote an API, as one line of readable length that cannot steer a terminal.
    /// Secrets go first, since one that was cut or respaced would not be found.
    pub fn presentable(&self, text: &str) -> String {
        let hidden = self.hide(text);
        let is_gap = |c: char| c.is_whitespace() || c.is_control() || is_direction_mark(c);
        let pieces = hidden.split(is_gap).filter(|piece| !piece.is_empty());
        let mut line = pieces.collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = line.char_indices().nth(READABLE_LENGTH) {
            line.replace_range(end.., "…");
        }
        line
    }

    pub fn presentable_error(&self, error: &Error) -> Error {
        anyhow!(self.presentable(&format!("{error:#}")))
    }

    fn add_object(&mut self, block: &[Attribute], object: &Value) {
        for attribute in block {
            let value = object.field(attribute.name);
            let is_marked_whole = attribute.ty.block().is_none() && attribute.holds_secret();
            if attribute.sensitive || attribute.write_only || is_marked_whole {
                self.add(value);
            } else if let Some(nested) = attribute.ty.block() {
                for item in children(value) {
                    self.add_object(nested, item);
                }
            }
        }
    }

    fn add(&mut self, value: &Value) {
        match value {
            Value::List(_) | Value::Map(_) => children(value).for_each(|part| self.add(part)),
            Value::Bool(_) => {}
            _ if value.is_empty() => {}
            _ => {
                // JSON text travels as its parts.
                if self.0.insert(value.to_text())
                    && let Value::String(text) = value
                    && let Ok(json) = serde_json::from_str::<serde_json::Value>(text)
                {
                    self.add(&json.into());
                }
            }
        }
    }
}

/// A run of ASCII letters and digits, which no way of quoting changes.
struct Word<'t> {
    text: &'t str,
    place: Range<usize>,
}

/// What a character becomes in a URL, in JSON, in a program's string or in HTML.
const ESCAPE: &str = r"%[[:xdigit:]]{2}|\\+(?:u[[:xdigit:]]{4}|u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|[nrt])|&\#?[[:alnum:]]{1,8};";

fn words(text: &str) -> Vec<Word<'_>> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{ESCAPE}|[[:alnum:]]+")));
    let pieces = PIECE.find_iter(text).map(|piece| Word {
        text: piece.as_str(),
        place: piece.range(),
    });
    pieces
        .filter(|piece| piece.text.as_bytes()[0].is_ascii_alphanumeric())
        .collect()
}

/// Where `secret` stands in `text`, whose words are `among`. Its words are matched one by one, so
/// it makes no difference how the characters between them are escaped.
fn occurrences(secret: &str, text: &str, among: &[Word]) -> Vec<Range<usize>> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?:{ESCAPE}){{2,}}")));
    let is_in_word = |place: &Range<usize>| {
        let neighbours = [
            text[..place.start].chars().next_back(),
            text[place.end..].chars().next(),
        ];
        neighbours.into_iter().flatten().any(char::is_alphanumeric)
    };
    let mut places: Vec<_> = (text.match_indices(secret))
        .map(|(start, _)| start..start + secret.len())
        .filter(|place| secret.len() >= DISTINCT_LENGTH || !is_in_word(place))
        .collect();

    // What looks like an escape in a secret may be quoted as one, or as its characters.
    let plain = secret.split(|c: char| !c.is_ascii_alphanumeric());
    let readings: [Vec<&str>; 2] = [
        plain.filter(|word| !word.is_empty()).collect(),
        words(secret).iter().map(|word| word.text).collect(),
    ];
    for own in readings.iter().filter(|own| !own.is_empty()) {
        let runs = (among.windows(own.len()))
            .filter(|run| run.iter().map(|word| word.text).eq(own.iter().copied()));
        places.extend(runs.map(|run| run[0].place.start..run[own.len() - 1].place.end));
    }
    let telling = (among.iter())
        .filter(|word| word.text.len() >= TELLING_LENGTH && secret.contains(word.text));
    places.extend(telling.map(|word| word.place.clone()));
    if !secret.is_ascii() {
        places.extend(ESCAPES.find_iter(text).map(|escapes| escapes.range()));
    }
    places
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Whether a character reorders the text around it.
fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secrets(values: &[&str]) -> Secrets {
        let mut secrets = Secrets(BTreeSet::new());
        values.iter().for_each(|text| secrets.add(&(*text).into()));
        secrets
    }

    #[test]
    fn a_secret_is_found_however_it_is_quoted() {
        let secrets = secrets(&["a<b \"c\"/dé\nf"]);
        for quoted in [
            "a<b \"c\"/dé\nf",
            r#"a\u003cb \"c\"\/d\u00e9\nf"#,
            r#"a<b \\\"c\\\"/dé\\nf"#,
            "a%3Cb+%22c%22%2Fd%C3%A9%0Af",
            "a&lt;b &quot;c&quot;/d&#233;\nf",
            "YTxiICJjIi9kw6kKZg",
        ] {
            let shown = secrets.hide(&format!("no '{quoted}' here"));
            assert_eq!(shown, "no '(sensitive value)' here", "{quoted}");
        }
    }

    #[test]
    fn a_secret_with_no_ascii_is_found_in_its_escapes() {
        let shown = secrets(&["ключ"]).hide(r"ключ, \u043a\u043b\u044e\u0447");
        assert_eq!(shown, "(sensitive value), (sensitive value)");
    }

    #[test]
    fn json_text_is_secret_in_its_parts() {
        let shown = secrets(&[r#"{"pin": 4821, "keys": ["left"]}"#]).hide("pin 4821 and left");
        assert_eq!(shown, "pin (sensitive value) and (sensitive value)");
    }

    #[test]
    fn a_short_secret_spares_the_words_that_hold_it() {
        let shown = secrets(&["at", ""]).hide("that is at fault");
        assert_eq!(shown, "that is (sensitive value) fault");
    }

    #[test]
    fn a_message_is_cut_only_after_its_secrets_are_gone() {
        let text = format!("{} hunter2-and-more", "x".repeat(READABLE_LENGTH - 8));
        let shown = secrets(&["hunter2-and-more"]).presentable(&text);
        assert!(shown.ends_with("x (sensit…"), "{shown}");
    }

    #[test]
    fn a_message_loses_its_control_characters() {
        let shown = secrets(&[]).presentable("bad\x1b[2J\r\n::error::\u{9b}\u{202e}name\x07");
        assert_eq!(shown, "bad [2J ::error:: name");
    }
}
