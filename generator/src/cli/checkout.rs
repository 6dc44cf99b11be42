//! Finds tfsmith's own repository, inside which an output needs no copy of the runtime.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

/// The checkout that holds an absolute path.
pub(super) fn around(path: &Path) -> Option<PathBuf> {
    let marks = ["generator/src/embedded.rs", "runtime/plugin/Cargo.toml"];
    path.ancestors()
        .find(|folder| marks.iter().all(|mark| folder.join(mark).is_file()))
        .map(Path::to_owned)
}

/// The way from a folder to the checkout's `runtime/`, if the folder is in a checkout.
pub(super) fn runtime_from(folder: &Path) -> Result<Option<String>> {
    let folder = absolute(folder)?;
    Ok(around(&folder).map(|checkout| {
        let depth = folder.components().count() - checkout.components().count();
        format!("{}runtime", "../".repeat(depth))
    }))
}

/// An absolute path without links or `..`, for a folder that need not exist yet.
pub(super) fn absolute(path: &Path) -> Result<PathBuf> {
    let joined =
        std::path::absolute(path).with_context(|| format!("cannot use {}", path.display()))?;
    let mut resolved = PathBuf::new();
    for component in joined.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            if resolved.is_symlink() {
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
        }
    }
    Ok(resolved)
}
