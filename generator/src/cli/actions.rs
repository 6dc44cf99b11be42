//! GitHub Actions obeys commands in a step's output, and ours holds text that others wrote.
//!
//! A command is a line that opens with `::`, or `##[` anywhere. Outside Actions nothing is changed.

use std::sync::LazyLock;
use std::{env, mem};

use regex::{Captures, Regex};
use serde::Serialize;
use serde_yaml::Value as Yaml;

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
pub(super) fn inert_yaml(value: &impl Serialize) -> serde_yaml::Result<String> {
    let yaml = serde_yaml::to_string(value)?;
    if !is_watching() || !COMMAND.is_match(&yaml) {
        return Ok(yaml);
    }
    // The YAML writer cannot be told to quote, so a word that no text has keeps each place.
    let mut word = "quoted".to_owned();
    while yaml.contains(&word) {
        word.push('x');
    }
    let (mut tree, mut texts) = (serde_yaml::to_value(value)?, Vec::new());
    each_text(&mut tree, &mut |text| {
        if COMMAND.is_match(text) {
            let stand_in = format!("{word}{}", texts.len());
            texts.push(quoted(&mem::replace(text, stand_in)));
        }
    });
    let stand_ins = Regex::new(&format!(r"{word}(\d+)")).expect("the pattern is valid");
    let text = |found: &Captures| &texts[found[1].parse::<usize>().expect("it is an index")];
    Ok((stand_ins.replace_all(&serde_yaml::to_string(&tree)?, text)).into_owned())
}

fn each_text(value: &mut Yaml, change: &mut impl FnMut(&mut String)) {
    match value {
        Yaml::String(text) => change(text),
        Yaml::Sequence(items) => items.iter_mut().for_each(|item| each_text(item, change)),
        Yaml::Mapping(entries) => {
            for (mut key, mut value) in mem::take(entries) {
                each_text(&mut key, change);
                each_text(&mut value, change);
                entries.insert(key, value);
            }
        }
        Yaml::Tagged(tagged) => each_text(&mut tagged.value, change),
        Yaml::Null | Yaml::Bool(_) | Yaml::Number(_) => {}
    }
}

/// A YAML scalar on one line, with no `[` in it.
fn quoted(text: &str) -> String {
    let spelled = text.chars().map(|character| match character {
        '\n' => r"\n".to_owned(),
        '"' | '\\' => format!(r"\{character}"),
        '[' => r"\x5b".to_owned(),
        ' '..='~' => character.to_string(),
        _ => format!(r"\U{:08x}", u32::from(character)),
    });
    format!("\"{}\"", spelled.collect::<String>())
}
