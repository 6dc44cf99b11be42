//! GitHub Actions obeys commands in a step's output, and ours holds text that others wrote.
//!
//! A command is a line that opens with `::`, or `##[` anywhere. Outside Actions nothing is changed.

use std::env;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use crate::yaml;

static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?mR)(^\s*)(::)|(##)(\[)").expect("the pattern is valid"));

pub(super) fn is_watching() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The text with a backslash in each command. Colour could hide one, so such a text loses it.
pub(super) fn inert_text(text: String) -> String {
    if !is_watching() {
        return text;
    }
    let plain = anstream::adapter::strip_str(&text).to_string();
    if COMMAND.is_match(&plain) || COMMAND.is_match(&text) {
        COMMAND
            .replace_all(&plain, r"${1}${3}\${2}${4}")
            .into_owned()
    } else {
        text
    }
}

/// The same JSON value, spelled without commands. No line of JSON opens with a colon.
pub(super) fn inert_json(json: String) -> String {
    if is_watching() {
        json.replace("##[", r"##\u005b")
    } else {
        json
    }
}

/// A value as YAML, in which each text that holds a command stands in quotes with escapes.
pub(super) fn inert_yaml(value: &impl Serialize) -> serde_json::Result<String> {
    let is_watching = is_watching();
    yaml::to_string_escaping(value, &|text| is_watching && COMMAND.is_match(text))
}
