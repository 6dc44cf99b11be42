//! The write stage: brings an output folder up to date, or tells how it differs.
//!
//! tfsmith changes or removes a file only if the folder's listing or journal says that it wrote it.
//! A run records its new files in the journal before it creates them, puts each in place by a
//! rename, and writes the listing last. So it may die anywhere, and the next run finishes the work.

mod edits;
mod listing;
mod manifest;
mod mirror;
mod pages;
mod plan;
mod report;
mod staging;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) use listing::Listing;
pub(crate) use manifest::manifests;
pub(crate) use mirror::Package;
pub(crate) use pages::Pages;
pub(crate) use plan::{Change, Plan};
pub(crate) use report::Report;

/// Holds the lock, the journal and the other working files. It hides itself from git.
const WORK: &str = ".tfsmith";
const LOCK: &str = ".tfsmith/lock";
const JOURNAL: &str = ".tfsmith/journal.json";
const PARTIAL: &str = ".tfsmith/partial";
/// Cargo owns this file once it exists.
const CARGO_LOCK: &str = "Cargo.lock";

/// An output folder that no other run of tfsmith writes to while this value lives.
pub(crate) struct Output {
    root: PathBuf,
    _lock: Option<File>,
}

impl Output {
    /// Opens a folder to read, and creates nothing. Calls `on_wait` if another run must end first.
    pub(crate) fn read_only(root: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let open = || {
            let lock = existing(File::open(root.join(LOCK)))?;
            lock.map(|file| acquire(file, on_wait)).transpose()
        };
        let lock = open().with_context(|| format!("cannot read {}", root.display()))?;
        Ok(Self {
            root: root.to_owned(),
            _lock: lock,
        })
    }

    /// Opens a folder to write, creating it. Calls `on_wait` if another run must end first.
    pub(crate) fn writable(root: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let open = || {
            fs::create_dir_all(root.join(WORK))?;
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(root.join(LOCK))?;
            acquire(file, on_wait)
        };
        let lock = open().with_context(|| format!("cannot write to {}", root.display()))?;
        let output = Self {
            root: root.to_owned(),
            _lock: Some(lock),
        };
        output.seed(".tfsmith/.gitignore", "*\n")?;
        Ok(output)
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// What an earlier run wrote here, if one finished.
    pub(crate) fn listing(&self) -> Result<Option<Listing>> {
        let Some(bytes) = self.read(Listing::FILE)? else {
            return Ok(None);
        };
        Listing::parse(&bytes).map(Some).with_context(|| {
            format!(
                "cannot use {}; restore it, or generate into an empty folder",
                self.root.join(Listing::FILE).display()
            )
        })
    }

    /// The files that a run which did not finish may have written.
    fn journal(&self) -> Result<BTreeSet<String>> {
        let Some(bytes) = self.read(JOURNAL)? else {
            return Ok(BTreeSet::new());
        };
        let parse = || -> Result<_> {
            let paths: BTreeSet<String> = serde_json::from_slice(&bytes)?;
            paths
                .iter()
                .try_for_each(|path| listing::check_path(path))?;
            Ok(paths)
        };
        parse().with_context(|| format!("cannot use {}", self.root.join(JOURNAL).display()))
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let path = self.root.join(path);
        existing(fs::read(&path)).with_context(|| format!("cannot read {}", path.display()))
    }

    fn seed(&self, path: &str, text: &str) -> Result<()> {
        if self.root.join(path).exists() {
            return Ok(());
        }
        self.replace(path, text)
    }

    fn replace(&self, path: &str, text: &str) -> Result<()> {
        let (partial, path) = (self.root.join(PARTIAL), self.root.join(path));
        fs::write(&partial, text)
            .and_then(|()| path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::rename(&partial, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn remove(&self, path: &str) -> Result<()> {
        remove_within(&self.root, path)
    }
}

/// Removes a file, and the folders below `root` that this leaves empty.
fn remove_within(root: &Path, path: &str) -> Result<()> {
    let file = root.join(path);
    existing(fs::remove_file(&file))
        .with_context(|| format!("cannot remove {}", file.display()))?;
    for folder in file.ancestors().skip(1) {
        if folder == root || fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

/// For a file outside an output. It is whole or not there, and all may read it.
fn replace_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    draft.persist(path)?;
    Ok(())
}

fn acquire(file: File, on_wait: impl FnOnce()) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            on_wait();
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(file)
}

fn existing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
