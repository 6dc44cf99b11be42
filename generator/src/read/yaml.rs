//! Builds the tree from the YAML parser's events. No other module knows which parser that is.

use std::collections::{HashMap, HashSet};

use granit_parser::{Event, Options, Parser, ScalarStyle, StrInput};

use super::builder::Builder;
use super::tree::{Kind, Slot, Tree};
use super::{Entry, MAX_COPIED_MIB};
use crate::diagnostic::{Diagnostics, Source, Span};

pub(super) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Tree> {
    reader(source, diagnostics).first_document()
}

pub(super) fn parse_all(source: &Source, diagnostics: &mut Diagnostics) -> Option<Tree> {
    reader(source, diagnostics).all_documents()
}

fn reader<'a>(source: &'a Source, diagnostics: &'a mut Diagnostics) -> Reader<'a> {
    let mut options = Options::default();
    options.emit_comments = false;
    options.block_scalar_eof_without_line_feed = true;
    Reader {
        events: Parser::new_from_str_with_options(&source.text, options),
        source,
        builder: Builder::new(source, diagnostics),
        anchors: HashMap::new(),
        built: 0,
        deepest: 0,
        is_done: false,
    }
}

struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    source: &'a Source,
    builder: Builder<'a>,
    anchors: HashMap<usize, Anchored>,
    /// The bytes that the values so far take once their aliases are expanded.
    built: usize,
    /// The greatest depth within the node that is being built.
    deepest: usize,
    is_done: bool,
}

struct Anchored {
    value: Slot,
    bytes: usize,
    height: usize,
}

impl<'a> Reader<'a> {
    fn first_document(mut self) -> Option<Tree> {
        let first = match self.next_document()? {
            Some(first) => first,
            None => self.builder.null(self.source.span(0..0)),
        };
        while let Some(document) = self.next_document()? {
            let span = self.builder.tree.span(&document);
            if let Some(diagnostics) = self.builder.slip() {
                diagnostics
                    .warning(span, "only a file's first document is read")
                    .help("remove the `---` above, or give this a file of its own");
            }
        }
        Some(self.builder.finish(first))
    }

    fn all_documents(mut self) -> Option<Tree> {
        let mut documents = Vec::new();
        while let Some(document) = self.next_document()? {
            documents.push(document);
        }
        let root = match documents[..] {
            [only] => only,
            _ => self.builder.sequence(documents, self.source.span(0..0)),
        };
        Some(self.builder.finish(root))
    }

    /// The next one that is not empty, or `Some(None)` at the end.
    fn next_document(&mut self) -> Option<Option<Slot>> {
        while !self.is_done {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => self.is_done = true,
                (Event::DocumentStart { .. }, _) => {
                    let (event, span) = self.next()?;
                    let document = self.value(event, span, 0)?;
                    if self.untagged(document).kind != Kind::Null {
                        return Some(Some(document));
                    }
                }
                _ => {}
            }
        }
        Some(None)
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
                    .builder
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

    fn value(&mut self, event: Event<'a>, span: Span, depth: usize) -> Option<Slot> {
        self.builder.within_depth(depth, span)?;
        let (anchor, built_before) = (event.anchor_id(), self.built);
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        self.built += size_of::<Entry>();
        let (mut value, tag) = match event {
            Event::Alias { anchor_id, .. } => (self.alias(anchor_id, span, depth)?, None),
            Event::Scalar {
                value, style, tag, ..
            } => {
                self.built += value.len();
                let only_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.as_ref().is_some_and(|tag| {
                        tag.is_yaml_core_schema_tag("str") || tag.original() == "!"
                    });
                let scalar = match &*value {
                    text if only_text => self.builder.scalar(Kind::Quoted, text, span),
                    "" | "~" | "null" | "Null" | "NULL" => self.builder.null(span),
                    text => self.builder.scalar(Kind::Plain, text, span),
                };
                (scalar, tag)
            }
            Event::SequenceStart { tag, .. } => (self.sequence(span, depth)?, tag),
            Event::MappingStart { tag, .. } => (self.mapping(span, depth)?, tag),
            _ => (self.builder.null(span), None),
        };
        if let Some(tag) = tag.filter(|tag| tag.is_custom()) {
            value = self.builder.tagged(tag.suffix(), value);
        }
        if let Some(id) = anchor {
            let (bytes, height) = (self.built - built_before, self.deepest - depth);
            self.copy(bytes, span)?;
            let anchored = Anchored {
                value,
                bytes,
                height,
            };
            self.anchors.insert(id, anchored);
        }
        self.deepest = self.deepest.max(deepest_before);
        Some(value)
    }

    fn alias(&mut self, id: usize, span: Span, depth: usize) -> Option<Slot> {
        let Some(&Anchored {
            value,
            bytes,
            height,
        }) = self.anchors.get(&id)
        else {
            (self.builder.diagnostics)
                .error(span, "this alias stands inside the value that it names");
            return None;
        };
        self.deepest = depth + height;
        self.builder.within_depth(self.deepest, span)?;
        self.built += bytes;
        self.copy(bytes, span)?;
        Some(value)
    }

    fn copy(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.builder.tree.copied += bytes;
        if self.builder.tree.copied > MAX_COPIED_MIB << 20 {
            let message = format!("aliases expand to more than the limit of {MAX_COPIED_MIB} MiB");
            self.builder.diagnostics.error(span, message);
            return None;
        }
        Some(())
    }

    fn sequence(&mut self, span: Span, depth: usize) -> Option<Slot> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Some(self.builder.sequence(items, span)),
                (event, span) => items.push(self.value(event, span, depth + 1)?),
            }
        }
    }

    fn mapping(&mut self, span: Span, depth: usize) -> Option<Slot> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        loop {
            let key = match self.next()? {
                (Event::MappingEnd { .. }, _) => break,
                (event, span) => self.value(event, span, depth + 1)?,
            };
            let (event, span) = self.next()?;
            let value = self.value(event, span, depth + 1)?;
            let key = self.key(key)?;
            if key.kind == Kind::Plain && self.builder.tree.text(&key) == "<<" {
                self.merge(value, &mut merged)?;
            } else {
                entries.push([key, value]);
            }
        }
        self.builder.drop_duplicates(&mut entries);
        let tree = &self.builder.tree;
        if !merged.is_empty() {
            let mut taken = HashSet::<_>::from_iter(entries.iter().map(|[key, _]| tree.text(key)));
            merged.retain(|[key, _]| taken.insert(tree.text(key)));
            entries.splice(..0, merged);
        }
        let span = match entries.first() {
            Some([key, _]) if span.range().is_empty() => tree.span(key),
            _ => span,
        };
        Some(self.builder.mapping(entries, span))
    }

    fn key(&mut self, key: Slot) -> Option<Slot> {
        let key = self.untagged(key);
        let span = self.builder.tree.span(&key);
        match key.kind {
            Kind::Plain | Kind::Quoted => Some(key),
            Kind::Null => {
                let text = &self.source.text[span.range()];
                Some(self.builder.scalar(Kind::Quoted, text, span))
            }
            Kind::Sequence | Kind::Mapping | Kind::Tagged => {
                let found = self.builder.tree.describe(&key);
                (self.builder.diagnostics)
                    .error(span, format!("a key must be text, not {found}"))
                    .help("a value that starts with `{{` needs quotes around it");
                None
            }
        }
    }

    fn merge(&mut self, value: Slot, merged: &mut Vec<[Slot; 2]>) -> Option<()> {
        let value = self.untagged(value);
        let span = self.builder.tree.span(&value);
        match value.kind {
            Kind::Mapping => {
                self.copy(size_of_val(self.builder.tree.children(&value)), span)?;
                merged.extend(self.builder.tree.children(&value).as_chunks().0);
            }
            Kind::Sequence => {
                for index in 0..value.length as usize {
                    self.merge(self.builder.tree.children(&value)[index], merged)?;
                }
            }
            _ => {
                let found = self.builder.tree.describe(&value);
                let message = format!("`<<` merges mappings, not {found}");
                self.builder.diagnostics.error(span, message);
                // Reading goes on, to find other mistakes, while the file has not had its share.
                self.builder.slip()?;
            }
        }
        Some(())
    }

    fn untagged(&self, value: Slot) -> Slot {
        *self.builder.tree.untagged(&value)
    }
}
