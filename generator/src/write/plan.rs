//! Compares emitted files with the output folder.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::listing::check_path;
use super::{CARGO_LOCK, Listing, Output};
use crate::emit::Files;

/// What must happen to an output folder.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) changes: BTreeMap<String, Change>,
    /// Files that would have to change, but that tfsmith did not write.
    pub(super) foreign: Vec<String>,
    /// Every file that tfsmith wrote or will write.
    known: BTreeSet<String>,
}

#[derive(Debug)]
pub(crate) enum Change {
    Add { new: String },
    Update { old: String, new: String },
    Remove { old: String },
}

impl Output {
    /// Plans the way to a listing. Those of its files that are not given stay as they are.
    pub(crate) fn plan(&self, listing: &Listing, mut files: Files) -> Result<Plan> {
        let mut listed = BTreeSet::from([Listing::FILE]);
        for path in listing.paths() {
            check_path(path)?;
            ensure!(
                listed.insert(path),
                "two products both need the file {path}; rename a resource of one"
            );
        }
        let mut own = self.journal()?;
        if let Some(previous) = self.listing()? {
            own.extend(previous.paths().chain([Listing::FILE]).map(str::to_owned));
        }
        files.insert(Listing::FILE.to_owned(), listing.text()?);

        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let mut plan = Plan::default();
        for (path, new) in files {
            let change = match self.read(&path)? {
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
            if let Some(old) = self.read(path)? {
                plan.changes
                    .insert(path.clone(), Change::Remove { old: text(old) });
            }
        }
        own.extend(listed.into_iter().map(str::to_owned));
        plan.known = own;
        Ok(plan)
    }

    /// The files that tfsmith did not write, apart from Cargo's and hidden ones.
    pub(crate) fn strays(&self, plan: &Plan) -> Result<Vec<String>> {
        if !self.root.exists() {
            return Ok(Vec::new());
        }
        let entries = WalkDir::new(&self.root)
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
                .strip_prefix(&self.root)?
                .to_string_lossy()
                .replace('\\', "/");
            if !entry.file_type().is_dir() && !plan.known.contains(&path) {
                strays.push(path);
            }
        }
        strays.sort();
        Ok(strays)
    }
}
