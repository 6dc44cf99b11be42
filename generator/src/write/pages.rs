//! A provider's pages in the project's own `docs/`, the only place where registries look.
//!
//! People write there too. So a project asks for the pages with a record, which lists those that
//! tfsmith wrote, and any other file stays as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::listing::{check_path, sides};
use super::{Change, Output, Plan, edits, existing, remove_within, replace_whole};

const FOLDER: &str = "docs";

#[derive(Default, Deserialize, Serialize)]
struct Record {
    provider: String,
    /// From `docs/` on.
    #[serde(default)]
    pages: BTreeSet<String>,
}

/// What must happen to a project's `docs/`. The lock on its output covers it.
pub(crate) struct Pages {
    project: PathBuf,
    record: Record,
    /// The pages that tfsmith will have written.
    own: BTreeSet<String>,
    /// By their path from `docs/` on, as are the next two.
    pub(super) changes: BTreeMap<String, Change>,
    /// Files that tfsmith did not write, in the place of a page.
    foreign: Vec<String>,
    /// Pages that will change, and that someone changed in `docs/` alone.
    edited: BTreeSet<String>,
}

impl Pages {
    pub(crate) const RECORD: &str = ".tfsmith-docs.json";

    /// Nothing, unless the project has a record or `asked` names a provider.
    /// The output must be as it was before the plan.
    pub(crate) fn new(
        project: &Path,
        asked: Option<&str>,
        output: &Output,
        plan: &Plan,
    ) -> Result<Option<Self>> {
        let record = match (Record::read(project)?, asked) {
            (None, None) => return Ok(None),
            (Some(record), None) => record,
            (record, Some(provider)) => Record {
                provider: provider.to_owned(),
                ..record.unwrap_or_default()
            },
        };
        let mut pages = Self {
            project: project.to_owned(),
            record,
            own: BTreeSet::new(),
            changes: BTreeMap::new(),
            foreign: Vec::new(),
            edited: BTreeSet::new(),
        };
        let source = pages.source();
        let mut wanted = plan.files_below(output, &source)?;
        let names = BTreeSet::from_iter(wanted.keys().chain(&pages.record.pages).cloned());
        for name in names {
            let (new, original) = (
                wanted.remove(&name),
                output.read(&(source.clone() + &name))?,
            );
            pages.compare(name, new, original)?;
        }
        Ok(Some(pages))
    }

    pub(crate) fn provider(&self) -> &str {
        &self.record.provider
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.project.join(FOLDER)
    }

    /// The folder in the output that holds the originals.
    pub(super) fn source(&self) -> String {
        format!("providers/{}/docs/", self.provider())
    }

    pub(crate) fn foreign(&self) -> &[String] {
        &self.foreign
    }

    /// Gives each edited page that it replaced or removed, with where that is saved.
    pub(crate) fn apply(&self, output: &Output) -> Result<Vec<(PathBuf, PathBuf)>> {
        let (folder, mut saved) = (self.folder(), Vec::new());
        // A run may die anywhere, so a page is in the record for as long as it may be there.
        self.write_record(&self.record.pages | &self.own)?;
        for (name, change) in &self.changes {
            if let Change::Update { old, .. } | Change::Remove { old } = change
                && self.edited.contains(name)
                && !edits::is_committed(&folder, name, old)
            {
                let copy = edits::keep(output, &format!("{FOLDER}/{name}"), old)?;
                saved.push((folder.join(name), copy));
            }
            if let Change::Remove { .. } = change {
                remove_within(&folder, name)?;
            }
        }
        // After the removals, since on some file systems an old name and a new one are one file.
        for (name, change) in &self.changes {
            if let Change::Add { new } | Change::Update { new, .. } = change {
                write(&folder.join(name), new)?;
            }
        }
        self.write_record(self.own.clone())?;
        Ok(saved)
    }

    /// `original` is the page that the output held until now.
    fn compare(
        &mut self,
        name: String,
        new: Option<String>,
        original: Option<Vec<u8>>,
    ) -> Result<()> {
        let path = self.folder().join(&name);
        let cannot = || format!("cannot read {}", path.display());
        let old = match path.symlink_metadata() {
            Ok(file) if file.is_file() => Some(fs::read(&path).with_context(cannot)?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) if error.kind() != ErrorKind::NotADirectory => {
                return Err(error).with_context(cannot);
            }
            // A link or a folder, or a file in the place of its folder.
            _ => {
                self.foreign.extend(new.map(|_| name));
                return Ok(());
            }
        };
        if old.as_deref() != new.as_deref().map(str::as_bytes) {
            if old.is_some() && !self.record.pages.contains(&name) {
                self.foreign.push(name);
                return Ok(());
            }
            if old != original {
                self.edited.insert(name.clone());
            }
            let old = old.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            let change = match (old, new.clone()) {
                (Some(old), Some(new)) => Some(Change::Update { old, new }),
                (Some(old), None) => Some(Change::Remove { old }),
                (None, new) => new.map(|new| Change::Add { new }),
            };
            self.changes.extend(change.map(|own| (name.clone(), own)));
        }
        self.own.extend(new.map(|_| name));
        Ok(())
    }

    fn write_record(&self, pages: BTreeSet<String>) -> Result<()> {
        let provider = self.record.provider.clone();
        let text = serde_json::to_string_pretty(&Record { provider, pages })? + "\n";
        let path = self.project.join(Self::RECORD);
        if fs::read(&path).is_ok_and(|held| held == text.as_bytes()) {
            return Ok(());
        }
        write(&path, &text)
    }
}

impl Record {
    /// After a conflict in git, it lists the pages of both sides.
    fn read(project: &Path) -> Result<Option<Self>> {
        let path = project.join(Pages::RECORD);
        let read = || -> Result<_> {
            let Some(text) = existing(fs::read_to_string(&path))? else {
                return Ok(None);
            };
            let [ours, theirs] = sides(&text).map(|side| serde_json::from_str::<Self>(&side));
            let mut record = ours?;
            record.pages.extend(theirs?.pages);
            for page in &record.pages {
                ensure!(
                    check_path(page).is_ok(),
                    "`{page}` is not a path inside {FOLDER}/"
                );
            }
            Ok(Some(record))
        };
        read().with_context(|| {
            format!(
                "cannot use {}; restore it, or delete it and run `tfsmith generate --docs PROVIDER`",
                path.display()
            )
        })
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    replace_whole(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}
