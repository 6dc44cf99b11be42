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
    let (encoding, decoded) = match bytes {
        [0xff, 0xfe, rest @ ..] => ("UTF-16LE", utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => ("UTF-16BE", utf16(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => ("UTF-8", utf8(rest)),
    };
    decoded.map_err(|before| {
        let message = format!(
            "line {} is not {encoding}; it must be saved as UTF-8, or as UTF-16 with a byte order mark",
            before.split('\n').count(),
        );
        io::Error::new(io::ErrorKind::InvalidData, message)
    })
}

/// The text, or else what comes before the first fault in it.
type Decoded = Result<String, String>;

fn utf8(bytes: &[u8]) -> Decoded {
    (str::from_utf8(bytes).map(str::to_owned))
        .map_err(|fault| String::from_utf8_lossy(&bytes[..fault.valid_up_to()]).into_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(text),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}
