//! Compares emitted files with the output folder, and brings the folder up to them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use super::edits::{self, Edit};
use super::listing::check_path;
use super::staging::Stage;
use super::{CARGO_LOCK, JOURNAL, Listing, Output, PARTIAL};
use crate::emit::{Files, is_copy};

/// What must happen to an output folder.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) changes: BTreeMap<String, Change>,
    /// Files that would have to change, but that tfsmith did not write.
    foreign: Vec<String>,
    /// Every file that tfsmith wrote or will write.
    known: BTreeSet<String>,
    providers: BTreeSet<String>,
}

#[derive(Debug)]
pub(crate) enum Change {
    Add { new: String },
    Update { old: String, new: String },
    Remove { old: String },
}

impl Plan {
    /// Plans the way to a listing. Those of its files that are not given stay as they are.
    pub(crate) fn new(output: &Output, listing: &Listing, mut files: Files) -> Result<Self> {
        let mut listed = BTreeSet::from([Listing::FILE]);
        for path in listing.paths() {
            check_path(path)?;
            ensure!(
                listed.insert(path),
                "two products both need the file {path}; rename a resource of one"
            );
        }
        let mut own = output.journal()?;
        if let Some(previous) = output.listing()? {
            own.extend(previous.paths().chain([Listing::FILE]).map(str::to_owned));
        }
        files.insert(Listing::FILE.to_owned(), listing.text()?);

        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let mut plan = Self::default();
        for (path, new) in files {
            let change = match output.read(&path)? {
                None => Change::Add { new },
                Some(old) if old == new.as_bytes() => continue,
                Some(old) => {
                    if !own.contains(&path) {
                        plan.foreign.push(path.clone());
                    }
                    Change::Update {
                        old: text(old),
                        new,
                    }
                }
            };
            plan.changes.insert(path, change);
        }
        for path in own.iter().filter(|path| !listed.contains(path.as_str())) {
            if let Some(old) = output.read(path)? {
                plan.changes
                    .insert(path.clone(), Change::Remove { old: text(old) });
            }
        }
        own.extend(listed.into_iter().map(str::to_owned));
        plan.known = own;
        plan.providers = (listing.products.values().map(|own| own.provider.clone())).collect();
        Ok(plan)
    }

    /// Whether the output will hold a provider of this name.
    pub(crate) fn has_provider(&self, name: &str) -> bool {
        self.providers.contains(name)
    }

    /// The files that the output will hold below a folder, by their path from there on.
    pub(super) fn files_below(&self, output: &Output, folder: &str) -> Result<Files> {
        let mut files = Files::new();
        for path in &self.known {
            let Some(name) = path.strip_prefix(folder) else {
                continue;
            };
            let text = match self.changes.get(path) {
                Some(Change::Add { new } | Change::Update { new, .. }) => Some(new.clone()),
                Some(Change::Remove { .. }) => None,
                None => (output.read(path)?).map(|bytes| String::from_utf8_lossy(&bytes).into()),
            };
            files.extend(text.map(|text| (name.to_owned(), text)));
        }
        Ok(files)
    }

    /// Saves each edited copy of a hook file that it would replace or remove.
    pub(crate) fn save_edits(&self, output: &Output) -> Result<Vec<Edit>> {
        let replaced = self
            .changes
            .iter()
            .filter_map(|(path, change)| match change {
                Change::Update { old, .. } | Change::Remove { old } => {
                    Some((path.as_str(), old.as_str()))
                }
                Change::Add { .. } => None,
            });
        edits::save(output, replaced)
    }

    /// Carries out a plan, and gives Cargo a lock file to start from if it has none.
    pub(crate) fn apply(&self, output: &Output, cargo_lock: &str) -> Result<()> {
        if !self.foreign.is_empty() {
            bail!(
                "{} holds files that tfsmith did not write and would have to replace:\n  {}\n\
                 Move them away, or choose another folder with --out.",
                output.root.display(),
                self.foreign.join("\n  ")
            );
        }
        if !self.changes.is_empty() {
            let mut journal = output.journal()?;
            journal.extend(self.changes.keys().cloned());
            output.replace(JOURNAL, &serde_json::to_string(&journal)?)?;
        }
        // Removals go first, since on some file systems an old name and a new one are one file.
        for (path, change) in &self.changes {
            if let Change::Remove { .. } = change {
                output.remove(path)?;
                edits::record_copy(output, path, None)?;
            }
        }
        let mut stage = Stage::new(output)?;
        let has_records = edits::has_records(output);
        for (path, change) in self
            .changes
            .iter()
            .filter(|(path, _)| *path != Listing::FILE)
        {
            if let Change::Add { new } | Change::Update { new, .. } = change {
                if !stage.take(path, new)? {
                    output.replace(path, new)?;
                }
                if has_records || is_copy(new) {
                    edits::record_copy(output, path, Some(new))?;
                }
            }
        }
        stage.finish()?;
        if let Some(Change::Add { new } | Change::Update { new, .. }) =
            self.changes.get(Listing::FILE)
        {
            output.replace(Listing::FILE, new)?;
        }
        output.seed(CARGO_LOCK, cargo_lock)?;
        output.remove(PARTIAL)?;
        output.remove(JOURNAL)
    }

    /// The files that tfsmith did not write, apart from Cargo's and hidden ones.
    pub(crate) fn strays(&self, output: &Output) -> Result<Vec<String>> {
        if !output.root.exists() {
            return Ok(Vec::new());
        }
        let entries = WalkDir::new(&output.root)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                let cargo = entry.depth() == 1 && (name == "target" || name == CARGO_LOCK);
                !(cargo || name.starts_with('.'))
            });
        let mut strays = Vec::new();
        for entry in entries {
            let entry = entry?;
            let path = entry
                .path()
                .strip_prefix(&output.root)?
                .to_string_lossy()
                .replace('\\', "/");
            if !entry.file_type().is_dir() && !self.known.contains(&path) {
                strays.push(path);
            }
        }
        strays.sort();
        Ok(strays)
    }
}
