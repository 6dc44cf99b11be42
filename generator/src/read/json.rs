//! Builds the tree from JSON, not all of which a YAML parser takes: it limits the length of keys,
//! and refuses some characters.
//!
//! `serde_json` checks the text and decodes its strings. It gives no places, so those are found here.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{IgnoredAny, Visitor};

use super::builder::Builder;
use super::tree::{Kind, Slot, Tree};
use crate::diagnostic::{Diagnostics, Source, Span};

pub(super) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// The tree of a source that [`is_json`].
pub(super) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Tree> {
    let mut reader = Reader {
        source,
        builder: Builder::new(source, diagnostics),
        at: 0,
    };
    let root = reader.value(0)?;
    Some(reader.builder.finish(root))
}

struct Reader<'a> {
    source: &'a Source,
    builder: Builder<'a>,
    at: usize,
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Option<Slot> {
        let rest = self.rest();
        let length = token_length(rest.as_bytes());
        let span = self.source.span(self.at..self.at + length);
        self.at += length;
        self.builder.within_depth(depth, span)?;
        Some(match &rest[..length] {
            "[" => self.sequence(span, depth)?,
            "{" => self.mapping(span, depth)?,
            "null" => self.builder.null(span),
            token if token.starts_with('"') => {
                self.builder.scalar(Kind::Quoted, &unquoted(token), span)
            }
            token => self.builder.scalar(Kind::Plain, token, span),
        })
    }

    fn sequence(&mut self, span: Span, depth: usize) -> Option<Slot> {
        let mut items = Vec::new();
        while !self.closes() {
            items.push(self.value(depth + 1)?);
        }
        Some(self.builder.sequence(items, span))
    }

    fn mapping(&mut self, span: Span, depth: usize) -> Option<Slot> {
        let mut entries = Vec::new();
        while !self.closes() {
            entries.push([self.value(depth + 1)?, self.value(depth + 1)?]);
        }
        self.builder.drop_duplicates(&mut entries);
        Some(self.builder.mapping(entries, span))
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
