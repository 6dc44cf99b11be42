//! Saves an edit to the copy of a hook file, which looks too much like the original to stay unedited.
//!
//! The record of what was copied is hidden from git, since a hash in the listing would not merge.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Change, Output, Plan};
use crate::emit::{is_copy, short_hash};

const RECORDS: &str = ".tfsmith/copied";
const SAVED: &str = ".tfsmith/edited";

/// A copy that held what tfsmith did not write there.
pub(crate) struct Edit {
    /// Its path in the output.
    pub path: String,
    pub saved_as: PathBuf,
}

impl Output {
    /// Saves each edited copy that a plan would replace or remove.
    pub(crate) fn save_edits(&self, plan: &Plan) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        for (path, change) in &plan.changes {
            let (Change::Update { old, .. } | Change::Remove { old }) = change else {
                continue;
            };
            let hash = || short_hash([old.as_bytes()]);
            let is_edited = match self.read(&record(path))? {
                Some(copied) => copied != hash().as_bytes(),
                None => is_copy(old),
            };
            // A clone, a merge or a switch of branch changes a copy too.
            if is_edited && !self.git_holds(path, old) {
                let saved = format!("{SAVED}/{}/{path}", hash());
                self.replace(&saved, old)?;
                edits.push(Edit {
                    path: path.clone(),
                    saved_as: self.root.join(saved),
                });
            }
        }
        Ok(edits)
    }

    /// Notes what a file now holds, if it is a copy.
    pub(super) fn record_copy(&self, path: &str, text: Option<&str>) -> Result<()> {
        match text.filter(|text| is_copy(text)) {
            Some(text) => self.replace(&record(path), &short_hash([text.as_bytes()])),
            None => self.remove(&record(path)),
        }
    }

    fn git_holds(&self, path: &str, text: &str) -> bool {
        let mut git = Command::new("git");
        git.args(["cat-file", "blob", &format!(":./{path}")]);
        (git.current_dir(&self.root).output())
            .is_ok_and(|shown| shown.status.success() && shown.stdout == text.as_bytes())
    }
}

/// One file for each copy, so that a run which dies leaves at most one record behind its copy.
fn record(path: &str) -> String {
    format!("{RECORDS}/{path}.hash")
}
