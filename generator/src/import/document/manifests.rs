//! Files of Kubernetes manifests, which stand in place of one API document.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Diagnostics, Span};
use crate::read::{self, Cursor};

pub(in crate::import) const CRD: &str = "CustomResourceDefinition";
/// The key by which a cluster's OpenAPI document says which kind an operation is for.
pub(in crate::import) const KIND_KEY: &str = "x-kubernetes-group-version-kind";

/// Whether a file is a manifest, or has one among its documents.
pub(super) fn are_in(root: Cursor) -> bool {
    let is_manifest = |node: Cursor| {
        let has = |key| node.get(key).is_some();
        has("apiVersion") && has("kind") && !has("swagger")
    };
    is_manifest(root) || root.items().any(is_manifest)
}

/// The files below a folder that may define a kind. Others are not parsed, as they may be templates.
pub(super) fn files_in(folder: &Path, diagnostics: &mut Diagnostics) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && may_define_kind(entry.path()) => {
                files.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => drop(diagnostics.error(Span::default(), error.to_string())),
        }
    }
    if files.is_empty() {
        let message = format!("no YAML or JSON file in {} holds a {CRD}", folder.display());
        (diagnostics.error(Span::default(), message))
            .help("a folder is for CRDs and a cluster's OpenAPI documents; give any other document as a file");
    }
    files
}

/// One that cannot be read may, and is reported when it is opened.
fn may_define_kind(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let mentions_one = |text: String| text.contains(CRD) || text.contains(KIND_KEY);
    ["yaml", "yml", "json"].iter().any(|own| extension == *own)
        && read::text(path).map_or(true, mentions_one)
}
