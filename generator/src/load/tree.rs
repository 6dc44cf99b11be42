//! A folder of input files, wherever it is kept.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

/// Paths within a tree are relative and use `/`.
#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Disk(PathBuf),
    /// Built into the binary, or taken from a git revision. Diagnostics show `label/path`.
    Memory {
        label: String,
        files: BTreeMap<String, Cow<'static, str>>,
    },
}

/// The names in one folder, sorted, without hidden ones.
#[derive(Debug, Default)]
pub(super) struct Listing {
    pub files: BTreeSet<String>,
    pub folders: BTreeSet<String>,
}

impl Tree {
    /// From pairs of path and text, such as `BUILT_IN.iter().copied()`.
    pub fn memory<P: Into<String>, T: Into<Cow<'static, str>>>(
        label: impl Into<String>,
        files: impl IntoIterator<Item = (P, T)>,
    ) -> Tree {
        let files = files
            .into_iter()
            .map(|(path, text)| (path.into(), text.into()))
            .collect();
        Tree::Memory {
            label: label.into(),
            files,
        }
    }

    pub(super) fn display(&self, path: &str) -> String {
        match self {
            Tree::Disk(root) => root.join(path).display().to_string(),
            Tree::Memory { label, .. } => format!("{label}/{path}"),
        }
    }

    pub fn is_same(&self, other: &Tree) -> bool {
        self.display("") == other.display("")
    }

    /// What a tree in memory holds beside its own folder, under paths that start with `../`.
    pub(super) fn beside(&self) -> Option<Tree> {
        let Tree::Memory { label, files } = self else {
            return None;
        };
        let beside = files
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix("../")?, text.clone())));
        Some(Tree::memory(format!("{label}/.."), beside))
    }

    pub(super) fn text(&self, path: &str) -> io::Result<String> {
        match self {
            Tree::Disk(root) => crate::read::text(&root.join(path)),
            Tree::Memory { files, .. } => files
                .get(path)
                .map(Cow::to_string)
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
        }
    }

    /// A folder that does not exist is empty. The tree's own folder is `""`.
    pub(super) fn list(&self, folder: &str) -> io::Result<Listing> {
        let mut listing = Listing::default();
        let mut add = |name: &str, is_folder| {
            let names = if is_folder {
                &mut listing.folders
            } else {
                &mut listing.files
            };
            if !name.starts_with('.') {
                names.insert(name.to_owned());
            }
        };
        match self {
            // The dot makes an empty path the current folder.
            Tree::Disk(root) => match root.join(folder).join(".").read_dir() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                entries => {
                    for entry in entries? {
                        let entry = entry?;
                        let kind = entry.file_type()?;
                        let is_folder = kind.is_dir() || kind.is_symlink() && entry.path().is_dir();
                        add(&entry.file_name().to_string_lossy(), is_folder);
                    }
                }
            },
            Tree::Memory { files, .. } => {
                let prefix = if folder.is_empty() {
                    String::new()
                } else {
                    format!("{folder}/")
                };
                let paths = files.range(prefix.clone()..).map(|(path, _)| path);
                for rest in paths.map_while(|path| path.strip_prefix(&prefix)) {
                    match rest.split_once('/') {
                        Some((name, _)) => add(name, true),
                        None => add(rest, false),
                    }
                }
            }
        }
        Ok(listing)
    }
}
