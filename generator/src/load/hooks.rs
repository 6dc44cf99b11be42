//! A product's files of hooks: those in its overrides, and those that tfsmith ships for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::folder::Folder;
use crate::definition::Upstream;
use crate::diagnostic::{Diagnostics, Source};

/// Rust sources by their path in a product's overrides: `hooks.rs` and `hooks/*.rs`.
pub(crate) type HookFiles = BTreeMap<String, Arc<Source>>;

#[derive(Clone, Debug)]
pub(crate) struct LoadedHooks {
    pub own: HookFiles,
    pub built_in: HookFiles,
    /// The user's `upstream.yaml` alone, whose tables come before the built-in ones.
    pub own_upstream: Upstream,
}

pub(super) fn files(folder: &Folder, diagnostics: &mut Diagnostics) -> HookFiles {
    let modules = folder.subfolder("hooks", diagnostics).listing.files;
    let modules = modules.iter().filter(|name| name.ends_with(".rs"));
    (folder.listing.files.get("hooks.rs").cloned().into_iter())
        .chain(modules.map(|name| format!("hooks/{name}")))
        .filter_map(|path| Some((path.clone(), folder.source(&path, diagnostics)?)))
        .collect()
}
