//! Keeps sensitive values and credentials out of messages, in which an API may repeat them.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::finder::{Finder, cover};
use crate::path::children;
use crate::{Attribute, Error, Value, anyhow};

/// How many characters of a handler's message the user gets to see.
const READABLE_LENGTH: usize = 1_500;

static CREDENTIALS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());

/// Keeps a credential out of every message and log line of this process, from now on.
pub fn keep_secret(credential: &str) {
    let mut credentials = CREDENTIALS.lock().unwrap_or_else(PoisonError::into_inner);
    credentials.insert(credential.to_owned());
}

/// The texts that a message must not show.
#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// Those that [`keep_secret`] was given.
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

    /// The names of the secret attributes of every resource, if exchanges were wanted when the
    /// provider was configured.
    pub fn names() -> BTreeSet<&'static str> {
        NAMES.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn keep_names(block: &[Attribute]) {
        for attribute in block {
            if attribute.sensitive || attribute.write_only {
                let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
                names.insert(attribute.name);
            } else {
                Self::keep_names(attribute.ty.members().unwrap_or_default());
            }
        }
    }

    /// Makes credentials of them all.
    pub(crate) fn keep(self) {
        self.0.iter().for_each(|secret| keep_secret(secret));
    }

    /// Adds a text that is known to be secret in another way.
    pub fn insert(&mut self, secret: &str) {
        self.add(&secret.into());
    }

    /// Adds all of another's.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// What finds them, for many texts.
    pub fn finder(&self) -> Finder {
        Finder::new(self.0.iter().map(String::as_str))
    }

    /// The text with no secret in it.
    pub(crate) fn hide(&self, text: &str) -> String {
        cover(text, self.finder().places(text))
    }

    /// Text that may quote an API, as one line of readable length that cannot steer a terminal.
    /// Secrets go first, since one that was cut or respaced would not be found.
    pub(crate) fn presentable(&self, text: &str) -> String {
        let hidden = self.hide(text);
        let is_gap = |c: char| c.is_whitespace() || c.is_control() || is_direction_mark(c);
        let pieces = hidden.split(is_gap).filter(|piece| !piece.is_empty());
        let mut line = pieces.collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = line.char_indices().nth(READABLE_LENGTH) {
            line.replace_range(end.., "…");
        }
        line
    }

    pub(crate) fn presentable_error(&self, error: &Error) -> Error {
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

/// Whether a character reorders the text around it.
pub(crate) fn is_direction_mark(c: char) -> bool {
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
