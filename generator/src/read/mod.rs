//! YAML or JSON text into a tree in which every node knows its place.

mod node;
mod parse;
#[cfg(test)]
mod tests;

use std::io::{self, Read};
use std::path::Path;

pub(crate) use node::{Entry, Node, Value};
pub(crate) use parse::{MAX_DEPTH, parse};

const MAX_FILE_MIB: u64 = 64;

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
    String::from_utf8(bytes).map_err(|error| {
        let message = format!("it must be saved as UTF-8 ({error})");
        io::Error::new(io::ErrorKind::InvalidData, message)
    })
}
