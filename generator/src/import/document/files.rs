//! The files of a document, each read once, and all together within the limits of one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Address;
use super::manifests::CRD;
use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::read::{self, Cursor, MAX_COPIED_MIB, MAX_FILE_MIB, Tree};

/// Even an empty file takes memory.
const MAX_FILES: usize = 100_000;

#[derive(Default)]
pub(super) struct Files {
    all: Vec<File>,
    /// Each file's number by its canonical path, or `None` if it has been reported as unreadable.
    numbers: HashMap<PathBuf, Option<usize>>,
    bytes: u64,
    copied_bytes: usize,
}

pub(super) struct File {
    pub path: PathBuf,
    pub tree: Tree,
}

impl Files {
    pub fn get(&self, number: usize) -> &File {
        &self.all[number]
    }

    pub fn root(&self, file: usize) -> Address {
        let id = self.all[file].tree.root().id();
        Address { file, id }
    }

    pub fn node(&self, address: Address) -> Cursor<'_> {
        self.all[address.file].tree.at(address.id)
    }

    /// The limit that the files have passed, if any.
    pub fn excess(&self) -> Option<String> {
        if self.bytes > MAX_FILE_MIB << 20 {
            Some(format!("is larger than the limit of {MAX_FILE_MIB} MiB"))
        } else if self.copied_bytes > MAX_COPIED_MIB << 20 {
            Some(format!(
                "has aliases that expand to more than the limit of {MAX_COPIED_MIB} MiB"
            ))
        } else {
            (self.numbers.len() > MAX_FILES)
                .then(|| format!("has more than the limit of {MAX_FILES} files"))
        }
    }

    /// The number of a file, which is read if it is new.
    pub fn open(
        &mut self,
        path: &Path,
        wanted_at: Span,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<usize> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.numbers.get(&real) {
            return *known;
        }
        let tree = self.read(path, wanted_at, sources, diagnostics);
        let number = tree.map(|tree| {
            let path = path.to_owned();
            self.all.push(File { path, tree });
            self.all.len() - 1
        });
        self.numbers.insert(real, number);
        if let Some(excess) = self.excess() {
            let message = format!("with {}, the document {excess}", path.display());
            diagnostics
                .error(wanted_at, message)
                .help("leave out the paths that the provider does not need");
            return None;
        }
        number
    }

    /// `None` after a report, or with an [excess](Self::excess).
    fn read(
        &mut self,
        path: &Path,
        wanted_at: Span,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Tree> {
        let text = read::text(path)
            .inspect_err(|error| {
                diagnostics.error(
                    wanted_at,
                    format!("cannot read {}: {error}", path.display()),
                );
            })
            .ok()?;
        self.bytes += text.len() as u64;
        if self.excess().is_some() {
            return None;
        }
        let parse = match text.contains(CRD) {
            true => read::parse_documents,
            false => read::parse_tree,
        };
        let tree = parse(&sources.add(path.display().to_string(), text), diagnostics)?;
        self.copied_bytes += tree.copied_bytes();
        Some(tree)
    }
}
