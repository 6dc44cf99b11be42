//! The copy of the runtime that an output outside the checkout builds with.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::{Files, inside, package, short_hash};
use crate::embedded;

/// The given runtime crates, by folder name, and all that they depend on.
pub(super) fn vendor(mut wanted: Vec<String>) -> Result<Files> {
    let mut files = Files::new();
    let mut seen = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        let mut sources: Files = embedded::subfolder(embedded::RUNTIME, &name)
            .map(|(path, text)| (path.to_owned(), text.to_owned()))
            .collect();
        let mut manifest: DocumentMut = sources
            .remove("Cargo.toml")
            .with_context(|| format!("this build of tfsmith lacks the runtime crate `{name}`"))?
            .parse()?;
        sources.retain(|path, _| path.starts_with("src/"));

        // Only `src` is copied.
        for table in ["dev-dependencies", "example", "test", "bench"] {
            manifest.remove(table);
        }
        manifest["package"]["version"] = toml_edit::value(version(&sources));
        wanted.extend(siblings(&manifest));
        sources.insert("Cargo.toml".to_owned(), manifest.to_string());
        files.extend(inside(&format!("runtime/{name}"), sources));
    }
    Ok(files)
}

/// Outputs with the same runtime share one build of it, and Cargo tells the others by this version.
fn version(sources: &Files) -> String {
    let parts = sources
        .iter()
        .flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]);
    format!("{}+{}", package::VERSION, short_hash(parts))
}

fn siblings(manifest: &DocumentMut) -> impl Iterator<Item = String> {
    let dependencies = manifest
        .get("dependencies")
        .and_then(|item| item.as_table_like());
    dependencies
        .into_iter()
        .flat_map(|table| table.iter())
        .filter_map(|(_, dependency)| {
            Some(
                dependency
                    .get("path")?
                    .as_str()?
                    .strip_prefix("../")?
                    .to_owned(),
            )
        })
}
