//! Builds the tree from JSON, not all of which a YAML parser takes: it limits the length of keys,
//! and refuses some characters.
//!
//! `serde_json` checks the text and decodes its strings. It gives no places, so those are found here.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{IgnoredAny, Visitor};

use super::node::{drop_duplicates, within_depth};
use super::{Entry, Node, Value};
use crate::diagnostic::{Diagnostics, Source, Spanned};

pub(super) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// The tree of a source that [`is_json`].
pub(super) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Node> {
    let mut builder = Builder {
        source,
        diagnostics,
        at: 0,
    };
    builder.node(0)
}

struct Builder<'a> {
    source: &'a Source,
    diagnostics: &'a mut Diagnostics,
    at: usize,
}

impl<'a> Builder<'a> {
    fn node(&mut self, depth: usize) -> Option<Node> {
        let rest = self.rest();
        let length = token_length(rest.as_bytes());
        let span = self.source.span(self.at..self.at + length);
        self.at += length;
        within_depth(depth, span, self.diagnostics)?;
        let value = match &rest[..length] {
            "[" => self.sequence(depth)?,
            "{" => self.mapping(depth)?,
            "null" => Value::Null,
            token if token.starts_with('"') => Value::Quoted(unquoted(token)),
            token => Value::Plain(token.to_owned()),
        };
        Some(Node::new(value, span))
    }

    fn sequence(&mut self, depth: usize) -> Option<Value> {
        let mut items = Vec::new();
        while !self.closes() {
            items.push(self.node(depth + 1)?);
        }
        Some(Value::Sequence(items))
    }

    fn mapping(&mut self, depth: usize) -> Option<Value> {
        let mut entries = Vec::new();
        while !self.closes() {
            let key = self.node(depth + 1)?;
            entries.push(Entry {
                key: Spanned::new(key.as_str()?.to_owned(), key.span),
                value: self.node(depth + 1)?,
            });
        }
        drop_duplicates(&mut entries, self.diagnostics);
        Some(Value::Mapping(entries))
    }

    /// Passes the end of a collection, if that comes next.
    fn closes(&mut self) -> bool {
        let closes = self.rest().starts_with([']', '}']);
        self.at += usize::from(closes);
        closes
    }

    /// The text from the next token on. In valid JSON, commas and colons say nothing.
    fn rest(&mut self) -> &'a str {
        let text = self.source.text.as_str();
        self.at += text[self.at..].bytes().take_while(separates).count();
        &text[self.at..]
    }
}

fn separates(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b':')
}

fn token_length(text: &[u8]) -> usize {
    match text {
        [b'[' | b'{', ..] => 1,
        [b'"', ..] => {
            let mut end = 1;
            while text[end] != b'"' {
                end += if text[end] == b'\\' { 2 } else { 1 };
            }
            end + 1
        }
        _ => (text.iter())
            .take_while(|byte| !separates(byte) && !matches!(byte, b']' | b'}'))
            .count(),
    }
}

/// JSON allows half a surrogate pair, which `serde_json` gives only as bytes.
fn unquoted(token: &str) -> String {
    struct Lossy;

    impl Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned())
        }
    }

    (serde_json::Deserializer::from_str(token).deserialize_bytes(Lossy))
        .expect("the text has been checked")
}
