//! Reads every `upstream.lock`: the user's, and those that tfsmith ships.

use std::collections::BTreeMap;

use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{LOCK_FILE, Lock};
use crate::diagnostic::{Diagnostics, Source, Sources};
use crate::load::folder::Folder;
use crate::load::tree::Tree;
use crate::read;

/// The locks of one folder of overrides, by product. That of the shared hooks is under `""`.
pub(super) type Locks = BTreeMap<String, Lock>;

/// Those of all products, so that choosing some does not change which release is detected.
pub(super) fn read_all(tree: &Tree, sources: &Sources, diagnostics: &mut Diagnostics) -> Locks {
    let mut folders = tree.list("").unwrap_or_default().folders;
    folders.insert(String::new());
    let lock = |name: String| {
        // Loading its product reports a folder that cannot be listed.
        let folder = Folder::open(tree, &name, sources, &mut Diagnostics::default());
        let source = folder.source(folder.listing.files.get(LOCK_FILE)?, diagnostics)?;
        Some((name, parse_lock(&source, diagnostics)))
    };
    folders.into_iter().filter_map(lock).collect()
}

pub(crate) fn parse_lock(source: &Source, diagnostics: &mut Diagnostics) -> Lock {
    let file = read::parse(source, diagnostics).filter(|file| !file.is_null());
    let mut decoder = Decoder {
        diagnostics,
        strict: true,
    };
    (file.and_then(|file| Lock::decode(&file, &mut decoder))).unwrap_or_default()
}
