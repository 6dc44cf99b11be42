//! New folders, which are filled out of sight and then moved into the output whole.
//!
//! No file is ever seen half written, and one rename serves a folder where each file would need its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Output, existing};

const STAGE: &str = ".tfsmith/staged";

pub(super) struct Stage<'a> {
    output: &'a Output,
    root: PathBuf,
    /// Whether each folder that was looked at is new. None lies in a new one.
    folders: BTreeMap<&'a str, bool>,
}

impl<'a> Stage<'a> {
    pub fn new(output: &'a Output) -> Result<Self> {
        let stage = Self {
            output,
            root: output.root.join(STAGE),
            folders: BTreeMap::new(),
        };
        stage.clear()?;
        Ok(stage)
    }

    /// Takes a file if it belongs in a new folder, and tells whether it did.
    pub fn take(&mut self, path: &'a str, text: &str) -> Result<bool> {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        if !folders.any(|folder| self.is_new(folder)) {
            return Ok(false);
        }
        let staged = self.root.join(path);
        let write = || fs::write(&staged, text);
        let in_new_folder =
            || fs::create_dir_all(staged.parent().unwrap_or(&self.root)).and_then(|()| write());
        (existing(write()).and_then(|written| written.map_or_else(in_new_folder, Ok)))
            .with_context(|| format!("cannot write {}", self.output.root.join(path).display()))?;
        Ok(true)
    }

    /// Moves what it has taken into the output.
    pub fn finish(self) -> Result<()> {
        for (folder, _) in self.folders.iter().filter(|(_, is_new)| **is_new) {
            let place = self.output.root.join(folder);
            fs::rename(self.root.join(folder), &place)
                .with_context(|| format!("cannot write {}", place.display()))?;
        }
        self.clear()
    }

    fn is_new(&mut self, folder: &'a str) -> bool {
        let is_missing = || {
            matches!(
                existing(self.output.root.join(folder).symlink_metadata()),
                Ok(None)
            )
        };
        *self.folders.entry(folder).or_insert_with(is_missing)
    }

    fn clear(&self) -> Result<()> {
        (existing(fs::remove_dir_all(&self.root)).map(drop))
            .with_context(|| format!("cannot remove {}", self.root.display()))
    }
}
