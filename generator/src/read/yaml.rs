//! Builds the tree from the YAML parser's events. No other module knows which parser that is.

use std::collections::{HashMap, HashSet};

use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput, Tag};

use super::node::{drop_duplicates, within_depth};
use super::{Entry, Node, Value};
use crate::diagnostic::{Diagnostics, Source, Span, Spanned};

const MAX_COPIED_MIB: usize = 64;

pub(super) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Node> {
    let mut options = Options::default();
    options.emit_comments = false;
    options.block_scalar_eof_without_line_feed = true;
    Builder {
        events: Parser::new_from_str_with_options(&source.text, options),
        source,
        diagnostics,
        anchors: HashMap::new(),
        built: 0,
        copied: 0,
        deepest: 0,
    }
    .first_document()
}

struct Builder<'a> {
    events: Parser<'a, StrInput<'a>>,
    source: &'a Source,
    diagnostics: &'a mut Diagnostics,
    anchors: HashMap<usize, Anchored>,
    /// Bytes of tree so far, and how many were copied for anchors and aliases.
    built: usize,
    copied: usize,
    /// The greatest depth within the node that is being built.
    deepest: usize,
}

struct Anchored {
    node: Node,
    bytes: usize,
    height: usize,
}

impl<'a> Builder<'a> {
    fn first_document(mut self) -> Option<Node> {
        let mut first = Node::new(Value::Null, self.source.span(0..0));
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Some(first),
                (Event::DocumentStart { .. }, _) => {
                    let (event, span) = self.next()?;
                    let document = self.node(event, span, 0)?;
                    match (first.is_null(), document.is_null()) {
                        (_, true) => {}
                        (true, false) => first = document,
                        (false, false) => {
                            self.diagnostics
                                .warning(document.span, "only a file's first document is read")
                                .help("remove the `---` above, or give this a file of its own");
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Option<(Event<'a>, Span)> {
        match self.events.next()? {
            Ok((event, span)) => Some((
                event,
                self.source.span(span.byte_range().unwrap_or_default()),
            )),
            Err(error) => {
                let at = error
                    .marker()
                    .byte_offset()
                    .unwrap_or(self.source.text.len());
                let span = self.source.span(at..at + 1);
                let report = self
                    .diagnostics
                    .error(span, format!("invalid YAML: {}", error.info()));
                // It looks like a space in the excerpt, so nobody would find it unaided.
                if let Some(space) = self.source.text[..span.range().start].rfind('\u{a0}') {
                    let label = "this is a no-break space, which YAML takes for text";
                    report.label(self.source.span(space..space + 2), label);
                }
                report.help("indent with spaces, line up the keys of one mapping, and quote text that holds `: ` or starts with a symbol");
                None
            }
        }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Option<Node> {
        within_depth(depth, span, self.diagnostics)?;
        let (anchor, built_before) = (event.anchor_id(), self.built);
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        self.built += size_of::<Entry>();
        let mut node = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span, depth)?,
            Event::Scalar {
                value, style, tag, ..
            } => {
                self.built += value.len();
                let only_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.as_ref().is_some_and(|tag| {
                        tag.is_yaml_core_schema_tag("str") || tag.original() == "!"
                    });
                let value = match &*value {
                    _ if only_text => Value::Quoted(value.into_owned()),
                    "" | "~" | "null" | "Null" | "NULL" => Value::Null,
                    _ => Value::Plain(value.into_owned()),
                };
                tagged(value, span, tag.as_deref())
            }
            Event::SequenceStart { tag, .. } => tagged(self.sequence(depth)?, span, tag.as_deref()),
            Event::MappingStart { tag, .. } => tagged(self.mapping(depth)?, span, tag.as_deref()),
            _ => Node::new(Value::Null, span),
        };
        if let Some(first) = node.entries().first().filter(|_| span.range().is_empty()) {
            node.span = first.key.span;
        }
        if let Some(id) = anchor {
            let (bytes, height) = (self.built - built_before, self.deepest - depth);
            self.copy(bytes, span)?;
            self.anchors.insert(
                id,
                Anchored {
                    node: node.clone(),
                    bytes,
                    height,
                },
            );
        }
        self.deepest = self.deepest.max(deepest_before);
        Some(node)
    }

    fn alias(&mut self, id: usize, span: Span, depth: usize) -> Option<Node> {
        let Some(&Anchored { bytes, height, .. }) = self.anchors.get(&id) else {
            self.diagnostics
                .error(span, "this alias stands inside the value that it names");
            return None;
        };
        self.deepest = depth + height;
        within_depth(self.deepest, span, self.diagnostics)?;
        self.built += bytes;
        self.copy(bytes, span)?;
        Some(self.anchors[&id].node.clone())
    }

    fn copy(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.copied += bytes;
        if self.copied > MAX_COPIED_MIB << 20 {
            let message = format!("aliases expand to more than the limit of {MAX_COPIED_MIB} MiB");
            self.diagnostics.error(span, message);
            return None;
        }
        Some(())
    }

    fn sequence(&mut self, depth: usize) -> Option<Value> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Some(Value::Sequence(items)),
                (event, span) => items.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Option<Value> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        loop {
            let key = match self.next()? {
                (Event::MappingEnd { .. }, _) => break,
                (event, span) => self.node(event, span, depth + 1)?,
            };
            let (event, span) = self.next()?;
            let value = self.node(event, span, depth + 1)?;
            let text = match key.value {
                Value::Plain(text) if text == "<<" => {
                    self.merge(value, &mut merged);
                    continue;
                }
                Value::Plain(text) | Value::Quoted(text) => text,
                Value::Null => self.source.text[key.span.range()].to_owned(),
                Value::Sequence(_) | Value::Mapping(_) => {
                    self.diagnostics
                        .error(
                            key.span,
                            format!("a key must be text, not {}", key.describe()),
                        )
                        .help("a value that starts with `{{` needs quotes around it");
                    return None;
                }
            };
            entries.push(Entry {
                key: Spanned::new(text, key.span),
                value,
            });
        }
        drop_duplicates(&mut entries, self.diagnostics);
        if !merged.is_empty() {
            let mut taken: HashSet<_> = entries.iter().map(|e| e.key.value.clone()).collect();
            merged.retain(|entry| taken.insert(entry.key.value.clone()));
            entries.splice(..0, merged);
        }
        Some(Value::Mapping(entries))
    }

    fn merge(&mut self, node: Node, merged: &mut Vec<Entry>) {
        match node.value {
            Value::Mapping(entries) => merged.extend(entries),
            Value::Sequence(items) => items.into_iter().for_each(|item| self.merge(item, merged)),
            _ => {
                let message = format!("`<<` merges mappings, not {}", node.describe());
                self.diagnostics.error(node.span, message);
            }
        }
    }
}

fn tagged(value: Value, span: Span, tag: Option<&Tag>) -> Node {
    let tag = tag
        .filter(|tag| tag.is_custom())
        .map(|tag| tag.suffix().into());
    Node { value, span, tag }
}
