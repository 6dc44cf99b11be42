//! Which attributes an API's refusal speaks of, and what it says of them.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use super::draft::Draft;
use super::setback::Setback;
use super::subject::Subject;

/// How many of the values that an error lists are tried.
const OFFERS: usize = 5;
/// Below these keys, an error repeats the request.
const ECHOES: [&str; 7] = [
    "input",
    "body",
    "request",
    "request_body",
    "url",
    "stack",
    "traceback",
];
/// The keys of errors themselves. Any other may be a field's name.
#[rustfmt::skip]
const FRAME: [&str; 15] = [
    "code", "ctx", "description", "detail", "details", "error", "errors", "field", "loc", "message", "msg", "path", "status", "title", "type",
];

/// What an API, or the provider, said against a configuration.
pub(super) struct Complaint {
    pub text: String,
    /// In lower case, with a space around each.
    words: String,
}

impl Complaint {
    pub fn of(setback: &Setback) -> Self {
        let text = match setback.traffic.refusal() {
            Some(refusal) => match serde_json::from_str(&refusal.received) {
                Ok(json) => said(&json).join(" "),
                Err(_) => refusal.received.clone(),
            },
            None => setback.problem.clone(),
        };
        Self {
            words: words(&text),
            text,
        }
    }

    fn has_any(&self, phrases: &[&str]) -> bool {
        phrases
            .iter()
            .any(|own| self.words.contains(&format!(" {own} ")))
    }

    pub fn says_missing(&self) -> bool {
        self.has_any(&[
            "required",
            "missing",
            "empty",
            "blank",
            "supplied",
            "provided",
            "specified",
            "mandatory",
            "must be set",
        ])
    }

    pub fn says_unknown(&self) -> bool {
        let nouns = [
            "field",
            "fields",
            "property",
            "properties",
            "parameter",
            "attribute",
            "inputs",
        ];
        let mut kinds = [
            "unknown",
            "unexpected",
            "unrecognized",
            "extra",
            "additional",
        ]
        .iter();
        kinds.any(|kind| {
            nouns
                .iter()
                .any(|noun| self.has_any(&[&format!("{kind} {noun}")]))
        })
    }

    pub fn says_malformed(&self) -> bool {
        self.has_any(&["valid", "parse", "parsing", "format", "pattern", "match"])
    }

    pub fn says_absent(&self) -> bool {
        self.has_any(&["not found", "not exist", "doesn t exist", "no such"])
    }

    pub fn says_immutable(&self) -> bool {
        self.has_any(&[
            "immutable",
            "read only",
            "readonly",
            "be changed",
            "be updated",
            "be modified",
        ])
    }

    /// The words that it lists as an attribute's only values.
    pub fn offers(&self) -> Vec<&str> {
        static LIST: LazyLock<Regex> = LazyLock::new(|| {
            let opening = r#"(?:one of|(?:supported|allowed|valid|accepted) \w+|choices)(?: are| is)?\W*|(?:should|must) be ['"`]"#;
            let gap = r#"['"`]?(?:,? or |, and |, |,|\|)['"`]?"#;
            Regex::new(&format!(
                r"(?i)\b(?:{opening})([\w.-]*\w(?:{gap}[\w.-]*\w)*)"
            ))
            .expect("the pattern is valid")
        });
        let lists = LIST.captures_iter(&self.text).filter_map(|own| own.get(1));
        let words = lists.flat_map(|own| own.as_str().split([' ', ',', '|', '"', '\'', '`']));
        words
            .filter(|own| !["", "or", "and"].contains(own))
            .take(OFFERS)
            .collect()
    }

    /// Whether it asks for a value of a type that one of these words names.
    pub fn asks_for(&self, types: &[&str]) -> bool {
        let mut asking = [
            "valid",
            "be a",
            "be an",
            "not a",
            "not an",
            "expected",
            "expected a",
            "expected an",
            "type",
        ]
        .iter();
        asking.any(|before| {
            types
                .iter()
                .any(|own| self.has_any(&[&format!("{before} {own}")]))
        })
    }

    /// The attributes that it names, those with the longest names first.
    pub fn names(&self, subject: &Subject, draft: &Draft) -> Vec<usize> {
        let is_named = |node: usize| {
            let name = words(&subject.guess(node).json_name);
            !name.trim().is_empty() && self.words.contains(&name)
        };
        let is_at_hand = |node: usize| {
            subject
                .sampler
                .parent(node)
                .is_none_or(|own| draft.has(own) || is_named(own))
        };
        let mut nodes = subject.sampler.settable();
        nodes.retain(|node| is_named(*node) && is_at_hand(*node));
        nodes.sort_by_key(|node| Reverse(subject.guess(*node).json_name.len()));
        nodes
    }
}

/// The texts of an error, and those of its keys that may be fields.
fn said(json: &Json) -> Vec<&str> {
    match json {
        Json::String(text) => vec![text],
        Json::Array(items) => items.iter().flat_map(said).collect(),
        Json::Object(entries) => {
            // A list of texts is what many servers say of the field with that name.
            let is_about = |value: &Json| {
                value
                    .as_array()
                    .is_some_and(|own| own.iter().all(Json::is_string))
            };
            let entries = entries
                .iter()
                .filter(|(key, own)| is_about(own) || !ECHOES.contains(&key.as_str()));
            let told = entries.flat_map(|(key, own)| {
                let is_field = !FRAME.contains(&key.as_str())
                    || (is_about(own) && !key.starts_with("error") && key != "loc");
                let texts = said(own);
                (is_field && !texts.is_empty())
                    .then_some(key.as_str())
                    .into_iter()
                    .chain(texts)
            });
            told.collect()
        }
        _ => Vec::new(),
    }
}

/// ` is blank user name ` for `isBlank: user_name`.
fn words(text: &str) -> String {
    let mut words = String::from(" ");
    let mut before = ' ';
    for letter in text.chars().chain([' ']) {
        let breaks = !letter.is_alphanumeric() || (letter.is_uppercase() && before.is_lowercase());
        if breaks && !words.ends_with(' ') {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|own| own.is_alphanumeric()));
        before = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::live::setback::Cause;

    #[test]
    fn names_are_found_in_any_case() {
        assert_eq!(words("[LoginName]: is_blank"), " login name is blank ");
    }

    #[test]
    fn the_values_that_an_error_lists_are_found() {
        for text in [
            r#"Unsupported value: "x": supported values: "red", "dark-blue" more"#,
            "Input should be 'red' or 'dark-blue'",
            "colour must be one of [red, dark-blue].",
            "valid choices are red|dark-blue",
        ] {
            let complaint = Complaint::of(&Setback::new(Cause::Invalid, text));
            assert_eq!(complaint.offers(), ["red", "dark-blue"], "{text}");
        }
    }

    #[test]
    fn an_echo_of_the_request_blames_nothing() {
        let error = json!({"detail": [{"loc": ["body", "size"], "msg": "Field required", "input": {"colour": "red"}}]});
        assert_eq!(said(&error), ["body", "size", "Field required"]);
    }

    #[test]
    fn a_key_with_a_list_of_texts_is_a_field() {
        assert_eq!(said(&json!({"url": ["Not valid."]})), ["url", "Not valid."]);
        assert_eq!(
            said(&json!({"type": ["Not valid."]})),
            ["type", "Not valid."]
        );
        assert_eq!(said(&json!({"errors": ["no size"]})), ["no size"]);
    }
}
