//! Text with `{{placeholders}}`: filling it in, and matching it against a path.

use std::collections::BTreeMap;

use http::Method;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::json;

/// The values of placeholders, by name.
pub(crate) type Bindings = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Template(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Placeholder(String),
}

impl From<String> for Template {
    fn from(source: String) -> Self {
        Self::parse(&source)
    }
}

impl Template {
    pub fn parse(mut source: &str) -> Self {
        let mut parts = Vec::new();
        while let Some((text, rest)) = source.split_once("{{")
            && let Some((name, rest)) = rest.split_once("}}")
        {
            parts.extend((!text.is_empty()).then(|| Part::Text(text.to_owned())));
            parts.push(Part::Placeholder(name.trim_start_matches('%').to_owned()));
            source = rest;
        }
        parts.extend((!source.is_empty()).then(|| Part::Text(source.to_owned())));
        Self(parts)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Placeholder(name) => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    /// The placeholder that it starts with, which may stand for several segments.
    pub fn leading(&self) -> Option<&str> {
        match self.0.first()? {
            Part::Placeholder(name) => Some(name),
            Part::Text(_) => None,
        }
    }

    /// The text before a placeholder, if only text stands before it and nothing after.
    pub fn text_before(&self, name: &str) -> Option<&str> {
        match self.0.as_slice() {
            [Part::Text(text), Part::Placeholder(own)] if own == name => Some(text),
            _ => None,
        }
    }

    /// The placeholder that is all of it.
    pub fn lone(&self) -> Option<&str> {
        self.leading().filter(|_| self.0.len() == 1)
    }

    /// How much of it is fixed text. Of two templates that match, the higher is the better fit.
    pub fn specificity(&self) -> usize {
        let length = |part: &Part| match part {
            Part::Text(text) => text.len(),
            Part::Placeholder(_) => 0,
        };
        self.0.iter().map(length).sum()
    }

    /// Fills it in. A placeholder that has no value stays as it is.
    pub fn render(&self, value: impl Fn(&str) -> Option<String>) -> String {
        let render = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Placeholder(name) => value(name).unwrap_or_else(|| format!("{{{{{name}}}}}")),
        };
        self.0.iter().map(render).collect()
    }

    /// The values that make it `text`. Where there is a choice, earlier placeholders take more.
    pub fn capture(&self, text: &str) -> Option<Bindings> {
        capture(&self.0, text, false).or_else(|| capture(&self.0, text, true))
    }

    /// Splits a path after as many segments as this has, if they match.
    pub fn capture_prefix<'a>(&self, path: &'a str) -> Option<(Bindings, &'a str)> {
        let blank = self.render(|_| Some("x".to_owned()));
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
        Some((Part::Placeholder(name), rest)) => {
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
            let text = || template.render(|name| json::text(&value(name)?));
            (template.lone().and_then(value)).unwrap_or_else(|| text().into())
        }
        Json::Array(items) => items.iter().map(|item| render_json(item, value)).collect(),
        Json::Object(entries) => (entries.iter())
            .map(|(key, entry)| (key.clone(), render_json(entry, value)))
            .collect(),
        other => other.clone(),
    }
}

/// A method and a URL, written `GET things/{{name}}?view=FULL`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Endpoint {
    pub method: Method,
    pub path: Template,
    /// The query parameters that carry a placeholder: each one's key, and the placeholder.
    pub query: Vec<(String, String)>,
}

impl TryFrom<String> for Endpoint {
    type Error = anyhow::Error;

    fn try_from(source: String) -> anyhow::Result<Self> {
        let (method, url) = source.split_once(' ').unwrap_or((&source, ""));
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let parameter = |pair: &str| {
            let (key, value) = pair.split_once('=')?;
            Some((key.to_owned(), Template::parse(value).lone()?.to_owned()))
        };
        Ok(Self {
            method: method.parse()?,
            path: Template::parse(path.trim_matches('/')),
            query: query.split('&').filter_map(parameter).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_placeholder_takes_several_segments_only_where_it_must() {
        let template = Template::parse("{{parent}}/boxes/{{%name}}:open");
        let bindings = template.capture("sites/a/boxes/é:open").unwrap();
        assert_eq!((&*bindings["parent"], &*bindings["name"]), ("sites/a", "é"));
        assert_eq!(template.capture("sites/a/boxes/:open"), None);
    }

    #[test]
    fn a_prefix_takes_whole_segments() {
        let root = Template::parse("{{area}}/v1/");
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
