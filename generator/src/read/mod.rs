//! YAML or JSON text into a tree in which every node knows its place.

mod builder;
mod json;
mod node;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::{Diagnostics, Source, Span};
pub(crate) use node::{Entry, Node, Value};
pub(crate) use tree::{Cursor, Id, Tree};

pub(crate) const MAX_DEPTH: usize = 128;
pub(crate) const MAX_FILE_MIB: u64 = 64;
pub(crate) const MAX_COPIED_MIB: usize = 64;
/// A [`Node`] takes several times the memory of a value in a [`Tree`].
const MAX_NODES: usize = 10_000_000;

/// As [`parse_tree`], for a reader that edits what it reads.
pub(crate) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Node> {
    let tree = parse_tree(source, diagnostics)?;
    if tree.pages.iter().map(Vec::len).sum::<usize>() > MAX_NODES {
        let message = format!(
            "{} has more than the limit of {} million keys and values",
            source.name,
            MAX_NODES / 1_000_000
        );
        diagnostics.error(Span::default(), message);
        return None;
    }
    Some(tree.root().to_node())
}

/// The file's first document that is not empty, or `None` after reporting why it cannot be read.
pub(crate) fn parse_tree(source: &Source, diagnostics: &mut Diagnostics) -> Option<Tree> {
    if json::is_json(&source.text) {
        json::parse(source, diagnostics)
    } else {
        yaml::parse(source, diagnostics)
    }
}

/// As [`parse_tree`], where a file of several documents is a list of them.
pub(crate) fn parse_documents(source: &Source, diagnostics: &mut Diagnostics) -> Option<Tree> {
    if json::is_json(&source.text) {
        json::parse(source, diagnostics)
    } else {
        yaml::parse_all(source, diagnostics)
    }
}

/// A file's text, refused before it fills memory if it is too large.
pub(crate) fn text(path: &Path) -> io::Result<String> {
    let limit = MAX_FILE_MIB << 20;
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("it is larger than the limit of {MAX_FILE_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    decode(&bytes)
}

/// Bytes as text, in the encoding that their byte order mark names, or else in UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next();
    let message = format!(
        "line {} is not {}; it must be saved as UTF-8, or as UTF-16 with a byte order mark",
        before.unwrap_or_default().split('\n').count(),
        encoding.name()
    );
    Err(io::Error::new(io::ErrorKind::InvalidData, message))
}
