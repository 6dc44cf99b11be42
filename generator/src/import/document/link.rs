//! Finds where each `$ref` leads, and opens the files that they name.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::files::Files;
use super::{Address, Dialect, MAX_PROPERTIES};
use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::read::{Cursor, Id};

/// A document can have millions of references, and a report takes far more memory than one of them.
const MAX_REPORTS: usize = 100;

/// Resolves the references in `pending`, and those of each part of another file that they lead to.
pub(super) fn targets(
    files: &mut Files,
    mut pending: Vec<Address>,
    dialect: Dialect,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> HashMap<Span, Address> {
    let mut linker = Linker {
        files,
        dialect,
        sources,
        diagnostics,
        unfetched: 0,
        broken: 0,
    };
    let (mut targets, mut seen) = (HashMap::new(), HashSet::new());
    while let Some(part @ Address { file, .. }) = pending.pop() {
        let mut references = Vec::new();
        if let Err(Crowded(span)) =
            collect_references(linker.files.node(part), false, &mut references)
        {
            let message =
                format!("this schema has more than the limit of {MAX_PROPERTIES} properties");
            linker.diagnostics.error(span, message);
            return targets;
        }
        for id in references {
            let node = linker.files.node(Address { file, id });
            let (reference, span) = (node.as_str().unwrap_or_default().to_owned(), node.span());
            if targets.contains_key(&span) {
                continue;
            }
            if let Some(target) = linker.locate(&reference, span, file) {
                targets.insert(span, target);
                pending.extend(seen.insert(target).then_some(target));
            } else if linker.broken >= MAX_REPORTS || linker.files.excess().is_some() {
                return targets;
            }
        }
    }
    targets
}

struct Linker<'a> {
    files: &'a mut Files,
    dialect: Dialect,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    unfetched: usize,
    broken: usize,
}

impl Linker<'_> {
    fn locate(&mut self, reference: &str, span: Span, from: usize) -> Option<Address> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (path, pointer) = match self.dialect {
            Dialect::Discovery => ("", format!("/schemas/{reference}")),
            Dialect::OpenApi => reference
                .split_once('#')
                .map_or((reference, String::new()), |(path, rest)| {
                    (path, decode(rest))
                }),
        };
        if path.contains(':') || path.starts_with("//") {
            self.unfetched += 1;
            if self.unfetched <= MAX_REPORTS {
                self.diagnostics
                    .warning(span, format!("`{reference}` is not fetched, so what it describes is left out or kept as JSON text"))
                    .help("save that file beside the document, and refer to it by its relative path");
            }
            return None;
        }
        let file = match path {
            "" => Some(from),
            _ => self.open(&decode(path), span, from),
        };
        let target = file.and_then(|file| self.follow(file, &pointer, reference, span));
        self.broken += usize::from(target.is_none());
        target
    }

    fn open(&mut self, relative: &str, span: Span, from: usize) -> Option<usize> {
        let folder = self.files.get(from).path.parent();
        let path = folder.unwrap_or(Path::new("")).join(relative);
        if !path.is_file() {
            (self.diagnostics).error(span, format!("there is no file {}", path.display()));
            return None;
        }
        self.files.open(&path, span, self.sources, self.diagnostics)
    }

    fn follow(
        &mut self,
        file: usize,
        pointer: &str,
        reference: &str,
        span: Span,
    ) -> Option<Address> {
        let mut node = self.files.get(file).tree.root();
        let steps = pointer.strip_prefix('/').unwrap_or(pointer);
        for step in steps.split_terminator('/') {
            let step = step.replace("~1", "/").replace("~0", "~");
            let Some(child) = node.entry(&step).or_else(|| node.item(step.parse().ok()?)) else {
                let message = format!("`{reference}` refers to nothing: there is no `{step}`");
                let keys = node.entries().map(|(key, _)| key);
                self.diagnostics.error(span, message).suggest(&step, keys);
                return None;
            };
            node = child;
        }
        let id = node.id();
        Some(Address { file, id })
    }
}

/// The place of too many properties.
struct Crowded(Span);

/// Examples and extensions hold data, where `$ref` means nothing. In a mapping of names, any key is just a name.
fn collect_references(node: Cursor, holds_names: bool, found: &mut Vec<Id>) -> Result<(), Crowded> {
    const DATA: &[&str] = &["example", "examples", "default", "enum", "const"];
    const NAMES: &[&str] = &[
        "properties",
        "responses",
        "schemas",
        "definitions",
        "$defs",
        "parameters",
        "headers",
    ];
    for item in node.items() {
        collect_references(item, false, found)?;
    }
    for (key, value) in node.entries() {
        if key == "$ref" && value.as_str().is_some() {
            found.push(value.id());
        } else if key == "properties" && value.entries().nth(MAX_PROPERTIES).is_some() {
            return Err(Crowded(value.span()));
        } else if holds_names || !(DATA.contains(&key) || key.starts_with("x-")) {
            collect_references(value, !holds_names && NAMES.contains(&key), found)?;
        }
    }
    Ok(())
}
