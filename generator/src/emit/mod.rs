//! The emit stage: the files of an output folder, in memory.

mod copy;
mod docs;
mod member;
mod names;
mod package;
mod product;
mod runtime;
mod rust;
mod scaffold;
mod templates;
pub(crate) mod tests;
mod workspace;

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

pub(crate) use copy::{Original, is_copy, originals};
pub(crate) use member::Member;
pub(crate) use package::LOCATION;
pub(crate) use product::{product, product_package, subjects};
pub(crate) use scaffold::scaffold;
pub(crate) use templates::Templates;
pub(crate) use workspace::{provider_package, workspace};

/// Each file's text by its path in the output folder, with `/` between the parts.
pub(crate) type Files = BTreeMap<String, String>;

pub(crate) fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:.12x}", hasher.finalize())
}

/// A text without the room that it has grown into, as a run holds all of its files at once.
/// `shrink_to_fit` would not do, since mimalloc keeps a block that is half full.
fn compact(text: String) -> String {
    text.as_str().to_owned()
}

fn inside(folder: &str, files: Files) -> impl Iterator<Item = (String, String)> {
    files
        .into_iter()
        .map(move |(path, text)| (format!("{folder}/{path}"), text))
}
