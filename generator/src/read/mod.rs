//! YAML or JSON text into a tree in which every node knows its place.

mod json;
mod node;
#[cfg(test)]
mod tests;
mod yaml;

use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::{Diagnostics, Source};
pub(crate) use node::{Entry, MAX_DEPTH, Node, Value};

const MAX_FILE_MIB: u64 = 64;

/// The file's first document that is not empty, or `None` after reporting why it cannot be read.
pub(crate) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Option<Node> {
    if json::is_json(&source.text) {
        json::parse(source, diagnostics)
    } else {
        yaml::parse(source, diagnostics)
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
