//! A tree that can be edited. Aliases and merge keys are already expanded, and no mapping holds a key twice.

use serde_json::Value as Json;

use crate::diagnostic::{Span, Spanned};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub value: Value,
    /// A scalar's text, or where a collection starts.
    pub span: Span,
    /// A tag outside YAML's own, without its `!`.
    pub tag: Option<Box<str>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Null,
    /// An unquoted scalar. Whether `1.10` is a number or a name is for its reader to say.
    Plain(String),
    /// A scalar that can only be text.
    Quoted(String),
    Sequence(Vec<Node>),
    Mapping(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub key: Spanned<String>,
    pub value: Node,
}

impl Node {
    pub fn new(value: Value, span: Span) -> Node {
        Node {
            value,
            span,
            tag: None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// The text of any scalar but null.
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Plain(text) | Value::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// For a place that must hold a boolean, where YAML 1.1's words cannot be mistaken for text.
    pub fn as_bool(&self) -> Option<bool> {
        match &self.value {
            Value::Plain(text) => boolean(text),
            _ => None,
        }
    }

    /// A sequence's items, and none for any other node.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::Sequence(items) => items,
            _ => &[],
        }
    }

    /// A mapping's entries, and none for any other node.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Mapping(entries) => entries,
            _ => &[],
        }
    }

    /// The value of a key. A key with no value counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().find(|entry| *entry.key == key)?;
        (!entry.value.is_null()).then_some(&entry.value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Mapping(entries) = &mut self.value else {
            return None;
        };
        let entry = entries.iter_mut().find(|entry| *entry.key == key)?;
        (!entry.value.is_null()).then_some(&mut entry.value)
    }

    /// Takes a key out of a mapping. A key with no value counts as absent.
    pub fn remove(&mut self, key: &str) -> Option<Entry> {
        let Value::Mapping(entries) = &mut self.value else {
            return None;
        };
        let entry = entries.remove(entries.iter().position(|entry| *entry.key == key)?);
        (!entry.value.is_null()).then_some(entry)
    }

    /// Sets a key of a mapping.
    pub fn insert(&mut self, key: &str, value: Node) {
        self.remove(key);
        if let Value::Mapping(entries) = &mut self.value {
            let key = Spanned::new(key.to_owned(), value.span);
            entries.push(Entry { key, value });
        }
    }

    /// The nodes directly below: a sequence's items or a mapping's values.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let (items, entries): (&mut [Node], &mut [Entry]) = match &mut self.value {
            Value::Sequence(items) => (items, &mut []),
            Value::Mapping(entries) => (&mut [], entries),
            _ => (&mut [], &mut []),
        };
        items
            .iter_mut()
            .chain(entries.iter_mut().map(|entry| &mut entry.value))
    }

    /// The node as JSON, with unquoted scalars typed by YAML 1.2's core schema.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Null => Json::Null,
            Value::Plain(text) => typed(text).unwrap_or_else(|| text.as_str().into()),
            Value::Quoted(text) => text.as_str().into(),
            Value::Sequence(items) => items.iter().map(Node::to_json).collect(),
            Value::Mapping(entries) => entries
                .iter()
                .map(|entry| (entry.key.as_str(), entry.value.to_json()))
                .collect(),
        }
    }

    /// What the node is, for "expected this, found that".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null => "nothing".into(),
            Value::Plain(text) if text.len() <= 40 => format!("`{text}`"),
            Value::Plain(_) => "text".into(),
            Value::Quoted(_) => "quoted text".into(),
            Value::Sequence(_) => "a list".into(),
            Value::Mapping(_) => "a mapping".into(),
        }
    }
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(false),
        _ => None,
    }
}

fn typed(text: &str) -> Option<Json> {
    match (text, text.split_at_checked(2)) {
        ("true" | "True" | "TRUE", _) => Some(true.into()),
        ("false" | "False" | "FALSE", _) => Some(false.into()),
        (_, Some(("0x", digits))) => u64::from_str_radix(digits, 16).ok().map(Json::from),
        (_, Some(("0o", digits))) => u64::from_str_radix(digits, 8).ok().map(Json::from),
        _ => (text.parse::<i64>().ok().map(Json::from))
            .or_else(|| text.parse::<u64>().ok().map(Json::from))
            .or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Json::Number)),
    }
}
