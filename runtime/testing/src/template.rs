//! Matching templates against paths, and filling them into JSON.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use tfsmith_model::api::Operation;
use tfsmith_model::{Part, Template};

use crate::json;

/// The values of placeholders, by name.
pub(crate) type Bindings = BTreeMap<String, String>;

/// A template as a pattern for paths.
pub(crate) struct Pattern(pub Template);

impl Pattern {
    /// The path of an operation's URL.
    pub fn path_of(operation: &Operation) -> Self {
        let path = operation.url.split('?').next().unwrap_or_default();
        Self(Template::parse(path.trim_matches('/')))
    }

    /// The placeholder that it starts with, which may stand for several segments.
    pub fn leading(&self) -> Option<&str> {
        self.0.parts.first()?.name()
    }

    /// The text before a placeholder, if only text stands before it and nothing after.
    pub fn text_before(&self, name: &str) -> Option<&str> {
        match self.0.parts.as_slice() {
            [Part::Text(text), Part::Placeholder { name: own, .. }] if own == name => Some(text),
            _ => None,
        }
    }

    /// How much of it is fixed text. Of two templates that match, the higher is the better fit.
    pub fn specificity(&self) -> usize {
        let length = |part: &Part| match part {
            Part::Text(text) => text.len(),
            Part::Placeholder { .. } => 0,
        };
        self.0.parts.iter().map(length).sum()
    }

    /// The values that make it `text`. Where there is a choice, earlier placeholders take more.
    pub fn capture(&self, text: &str) -> Option<Bindings> {
        (self.capture_segments(text)).or_else(|| capture(&self.0.parts, text, true))
    }

    /// The same, where no value may hold a slash.
    pub fn capture_segments(&self, text: &str) -> Option<Bindings> {
        capture(&self.0.parts, text, false)
    }

    /// Splits a path after as many segments as this has, if they match.
    pub fn capture_prefix<'a>(&self, path: &'a str) -> Option<(Bindings, &'a str)> {
        let blank = self.0.fill(|_| Some("x".to_owned()));
        let blank = blank.trim_matches('/');
        if blank.is_empty() {
            return Some((Bindings::new(), path));
        }
        let slash = path.match_indices('/').nth(blank.matches('/').count());
        let (prefix, rest) = path.split_at(slash.map_or(path.len(), |(index, _)| index));
        let bindings = (self.capture(prefix)).or_else(|| self.capture(&format!("{prefix}/")))?;
        Some((bindings, rest.trim_start_matches('/')))
    }
}

fn capture(parts: &[Part], text: &str, slashes: bool) -> Option<Bindings> {
    match parts.split_first() {
        None => text.is_empty().then(Bindings::new),
        Some((Part::Text(own), rest)) => capture(rest, text.strip_prefix(own.as_str())?, slashes),
        Some((Part::Placeholder { name, .. }, rest)) => {
            let limit = text.find('/').filter(|_| !slashes).unwrap_or(text.len());
            (1..=limit).rev().find_map(|end| {
                let (value, after) = text.split_at_checked(end)?;
                let mut bindings = capture(rest, after, slashes)?;
                bindings.insert(name.clone(), value.to_owned());
                Some(bindings)
            })
        }
    }
}

/// Fills in each text of a JSON value. Text that is one placeholder takes that value's type.
pub(crate) fn render_json(template: &Json, value: &impl Fn(&str) -> Option<Json>) -> Json {
    match template {
        Json::String(text) => {
            let template = Template::parse(text);
            let text = || template.fill(|name| json::text(&value(name)?));
            (lone(&template).and_then(value)).unwrap_or_else(|| text().into())
        }
        Json::Array(items) => items.iter().map(|item| render_json(item, value)).collect(),
        Json::Object(entries) => (entries.iter())
            .map(|(key, entry)| (key.clone(), render_json(entry, value)))
            .collect(),
        other => other.clone(),
    }
}

/// The query parameters that carry a placeholder: each one's key, and the placeholder.
pub(crate) fn query_of(operation: &Operation) -> Vec<(String, String)> {
    let (_, query) = operation.url.split_once('?').unwrap_or_default();
    let parameter = |pair: &str| {
        let (key, value) = pair.split_once('=')?;
        Some((key.to_owned(), lone(&Template::parse(value))?.to_owned()))
    };
    query.split('&').filter_map(parameter).collect()
}

/// The placeholder that is all of a template.
fn lone(template: &Template) -> Option<&str> {
    match template.parts.as_slice() {
        [part] => part.name(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_placeholder_takes_several_segments_only_where_it_must() {
        let template = Pattern(Template::parse("{{parent}}/boxes/{{%name}}:open"));
        let bindings = template.capture("sites/a/boxes/é:open").unwrap();
        assert_eq!((&*bindings["parent"], &*bindings["name"]), ("sites/a", "é"));
        assert_eq!(template.capture("sites/a/boxes/:open"), None);
    }

    #[test]
    fn a_prefix_takes_whole_segments() {
        let root = Pattern(Template::parse("{{area}}/v1/"));
        let (bindings, rest) = root.capture_prefix("west/v1/boxes/a").unwrap();
        assert_eq!((&*bindings["area"], rest), ("west", "boxes/a"));
        assert_eq!(root.capture_prefix("west/v10/boxes"), None);
    }

    #[test]
    fn a_lone_placeholder_keeps_its_type() {
        let value = |name: &str| (name == "n").then(|| json!(3));
        let rendered = render_json(&json!(["{{n}}", "v{{n}}", "{{other}}"]), &value);
        assert_eq!(rendered, json!([3, "v3", "{{other}}"]));
    }
}
