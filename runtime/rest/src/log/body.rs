//! Secrets in a body. Those with names go first, and their values are then hidden everywhere.

use serde_json::Map;
use tfsmith_plugin::{HIDDEN, Secrets};

use super::names::{Names, Verdict};
use super::text::{Mask, decoded, learn_from_pairs};
use super::words::{is_ambiguous, is_metadata, looks_random};
use crate::Json;

/// The keys that say what the `value` beside them is, as in a JSON patch or a list of variables.
const LABELS: [&str; 5] = ["field", "key", "name", "param", "path"];

/// How often JSON may lie in text in JSON. What lies deeper is hidden unread.
const NESTING: usize = 4;

/// A shorter value is hidden only under its name, as elsewhere it could stand by chance.
const LEARNED_LENGTH: usize = 4;

pub(super) enum Body {
    Json(Json),
    Form(String),
    Text(String),
    /// Bytes that are no text, by their number.
    Binary(usize),
}

impl Body {
    pub fn request(bytes: &[u8], names: &Names, learned: &mut Secrets) -> Self {
        match Self::read(bytes, names, learned) {
            Self::Text(form) => {
                learn_from_pairs(&form, names, learned);
                Self::Form(form)
            }
            other => other,
        }
    }

    pub fn reply(status: u16, bytes: &[u8], names: &Names, learned: &mut Secrets) -> Self {
        let mut body = Self::read(bytes, names, learned);
        // A value that comes alone has no name to know it by.
        let mut hide_bare = |json: &mut Json| {
            let is_word = |text: &str| !text.trim().contains(' ') && looks_random(text);
            if status < 300 && (names.has_secrets() || json.as_str().is_some_and(is_word)) {
                hide(json, learned);
            }
        };
        match &mut body {
            Self::Json(Json::Array(items)) => {
                items
                    .iter_mut()
                    .filter(|own| !own.is_object() && !own.is_array())
                    .for_each(hide_bare);
            }
            Self::Json(Json::Object(_)) | Self::Form(_) | Self::Binary(_) => {}
            Self::Json(json) => hide_bare(json),
            Self::Text(text) => {
                let mut json = Json::from(text.trim());
                hide_bare(&mut json);
                if json == HIDDEN {
                    *text = HIDDEN.to_owned();
                }
            }
        }
        body
    }

    pub fn shown(self, mask: &Mask) -> String {
        match self {
            Self::Json(json) => masked(json, mask).to_string(),
            Self::Form(form) => mask.form(&form),
            Self::Text(text) => mask.text(&text),
            Self::Binary(count) => format!("({count} bytes that are no text)"),
        }
    }

    fn read(bytes: &[u8], names: &Names, learned: &mut Secrets) -> Self {
        if let Ok(mut json) = serde_json::from_slice(bytes) {
            let mut walk = Walk {
                names,
                learned,
                holders: Vec::new(),
                nesting: 0,
                count: 0,
            };
            walk.value(&mut json, false);
            return Self::Json(json);
        }
        match str::from_utf8(bytes) {
            Ok(text) if !text.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                Self::Text(text.to_owned())
            }
            _ => Self::Binary(bytes.len()),
        }
    }
}

/// Hides what is known by its name.
struct Walk<'a> {
    names: &'a Names,
    learned: &'a mut Secrets,
    holders: Vec<String>,
    nesting: usize,
    /// How many values it has hidden.
    count: usize,
}

impl Walk<'_> {
    fn value(&mut self, json: &mut Json, is_suspect: bool) {
        match json {
            Json::Object(fields) => self.object(fields, is_suspect),
            Json::Array(items) => items.iter_mut().for_each(|own| self.value(own, is_suspect)),
            Json::String(_) | Json::Number(_) if is_suspect => self.hide(json),
            Json::String(text) => self.json_text(text),
            _ => {}
        }
    }

    fn object(&mut self, fields: &mut Map<String, Json>, is_suspect: bool) {
        let is_label = |key: &str| LABELS.iter().any(|own| own.eq_ignore_ascii_case(key));
        let labels = fields.iter().filter(|(key, _)| is_label(key));
        let labels = Vec::from_iter(labels.filter_map(|(_, own)| Some(own.as_str()?.to_owned())));
        for (key, json) in fields {
            let depth = self.holders.len();
            let labels = labels.iter().filter(|_| key.eq_ignore_ascii_case("value"));
            let mut verdicts = Vec::new();
            for name in labels
                .flat_map(|path| path.split('/'))
                .chain([key.as_str()])
            {
                verdicts.push(self.names.judge(name, &self.holders));
                self.holders.push(name.to_owned());
            }
            let is_wrapper = depth == 0 && json.is_object() && self.names.is_wrapper(key);
            let has_key = || is_ambiguous(key) && json.as_str().is_some_and(looks_random);
            if is_wrapper {
                self.value(json, false);
            } else if verdicts.contains(&Verdict::Secret) {
                self.hide(json);
            } else {
                let is_unknown = verdicts.last() == Some(&Verdict::Unknown);
                // Within a suspect object, a `value` is the secret even if a definition forgot to say so.
                let is_inside = is_suspect && !is_metadata(key) && (is_unknown || key == "value");
                let is_suspect =
                    verdicts.contains(&Verdict::Suspect) || is_inside || (is_unknown && has_key());
                self.value(json, is_suspect);
            }
            self.holders.truncate(depth);
        }
    }

    /// JSON in text, such as a copy of the object in one of its annotations.
    fn json_text(&mut self, text: &mut String) {
        let is_json = text.trim_start().starts_with(['{', '[']);
        let Some(mut json) = is_json.then(|| serde_json::from_str(text).ok()).flatten() else {
            return;
        };
        let before = self.count;
        self.nesting += 1;
        match self.nesting > NESTING {
            true => self.hide(&mut json),
            false => self.value(&mut json, false),
        }
        self.nesting -= 1;
        if self.count > before {
            *text = json.to_string();
        }
    }

    fn hide(&mut self, json: &mut Json) {
        self.count += 1;
        hide(json, self.learned);
    }
}

/// Null and empty text stay, as they tell that a secret is cleared or absent.
fn hide(json: &mut Json, learned: &mut Secrets) {
    if !json.is_null() && json != "" {
        learn_all(json, learned);
        *json = HIDDEN.into();
    }
}

fn learn_all(json: &Json, learned: &mut Secrets) {
    match json {
        Json::Object(fields) => fields.values().for_each(|own| learn_all(own, learned)),
        Json::Array(items) => items.iter().for_each(|own| learn_all(own, learned)),
        Json::String(text) => learn(text, learned),
        Json::Number(number) => learn(&number.to_string(), learned),
        Json::Bool(_) | Json::Null => {}
    }
}

pub(super) fn learn(secret: &str, learned: &mut Secrets) {
    let plain = decoded(secret);
    let forms = [secret].into_iter().chain(plain.as_deref());
    forms
        .filter(|form| form.len() >= LEARNED_LENGTH)
        .for_each(|form| learned.insert(form));
}

/// Hides what is known by its value or its form.
fn masked(json: Json, mask: &Mask) -> Json {
    match json {
        Json::Object(fields) => {
            let mut shown = Map::new();
            for (key, json) in fields {
                let mut key = mask.key(key);
                if shown.contains_key(&key) {
                    key = format!("{key} {}", shown.len());
                }
                shown.insert(key, masked(json, mask));
            }
            shown.into()
        }
        Json::Array(items) => items.into_iter().map(|own| masked(own, mask)).collect(),
        Json::String(text) if text != HIDDEN => mask.text(&text).into(),
        Json::Number(number) if mask.is_secret(&number.to_string()) => HIDDEN.into(),
        other => other,
    }
}
