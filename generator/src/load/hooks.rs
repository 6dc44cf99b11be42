//! A product's files of hooks: those in its overrides, and those that tfsmith ships for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::folder::Folder;
use crate::definition::{Platform, Product, Upstream};
use crate::diagnostic::{Diagnostics, Source};

/// Rust sources by their path in a product's overrides: `hooks.rs` and `hooks/*.rs`.
pub(crate) type HookFiles = BTreeMap<String, Arc<Source>>;

#[derive(Debug)]
pub(crate) struct LoadedHooks {
    pub own: HookFiles,
    pub built_in: HookFiles,
    /// The user's `upstream.yaml` alone, whose tables come before the built-in ones.
    pub own_upstream: Upstream,
}

/// Whether what ships under a folder's name can be meant for this product, and not a namesake.
/// It is written for Google's platform, except in the folder that is named after another.
pub(super) fn has_built_ins(product: &Product, folder: &str) -> bool {
    let platform = product.platform();
    platform == Platform::Google || platform.to_string() == folder
}

pub(super) fn files(folder: &Folder, diagnostics: &mut Diagnostics) -> HookFiles {
    let modules = folder.subfolder("hooks", diagnostics).listing.files;
    let modules = modules.iter().filter(|name| name.ends_with(".rs"));
    (folder.listing.files.get("hooks.rs").cloned().into_iter())
        .chain(modules.map(|name| format!("hooks/{name}")))
        .filter_map(|path| Some((path.clone(), folder.source(&path, diagnostics)?)))
        .collect()
}
