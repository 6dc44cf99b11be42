//! Saves an edit to the copy of a hook file, which looks too much like the original to stay unedited.
//!
//! The record of what was copied is hidden from git, since a hash in the listing would not merge.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::Output;
use crate::emit::{is_copy, short_hash};

const RECORDS: &str = ".tfsmith/copied";
const SAVED: &str = ".tfsmith/edited";

/// A copy that held what tfsmith did not write there.
pub(crate) struct Edit {
    /// Its path in the output.
    pub path: String,
    pub saved_as: PathBuf,
}

/// Saves the edited copies among some files, each given with its text.
pub(super) fn save<'a>(
    output: &Output,
    replaced: impl Iterator<Item = (&'a str, &'a str)>,
) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (path, old) in replaced {
        let hash = || short_hash([old.as_bytes()]);
        let is_edited = match output.read(&record(path))? {
            Some(copied) => copied != hash().as_bytes(),
            // An edit may have put lines above the mark.
            None => old.lines().any(is_copy),
        };
        // A clone, a merge or a switch of branch changes a copy too.
        if is_edited && !is_committed(&output.root, path, old) {
            edits.push(Edit {
                path: path.to_owned(),
                saved_as: keep(output, path, old)?,
            });
        }
    }
    Ok(edits)
}

/// Saves a file's text among the output's working files, and tells where.
pub(super) fn keep(output: &Output, path: &str, text: &str) -> Result<PathBuf> {
    let saved = format!("{SAVED}/{}/{path}", short_hash([text.as_bytes()]));
    output.replace(&saved, text)?;
    Ok(output.root.join(saved))
}

pub(super) fn has_records(output: &Output) -> bool {
    output.root.join(RECORDS).exists()
}

/// Notes what a file now holds, if it is a copy.
pub(super) fn record_copy(output: &Output, path: &str, text: Option<&str>) -> Result<()> {
    match text.filter(|text| is_copy(text)) {
        Some(text) => output.replace(&record(path), &short_hash([text.as_bytes()])),
        None => output.remove(&record(path)),
    }
}

pub(super) fn is_committed(folder: &Path, path: &str, text: &str) -> bool {
    let mut git = Command::new("git");
    git.args(["cat-file", "blob", &format!("HEAD:./{path}")]);
    (git.current_dir(folder).output())
        .is_ok_and(|shown| shown.status.success() && shown.stdout == text.as_bytes())
}

/// One file for each copy, so that a run which dies leaves at most one copy ahead of its record.
fn record(path: &str) -> String {
    format!("{RECORDS}/{path}.hash")
}
