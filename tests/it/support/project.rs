use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Run, checkout, scratch, tfsmith};

/// A temporary folder in which a test writes files and runs `tfsmith`.
pub struct Project(TempDir);

impl Project {
    /// An empty folder inside the checkout, whose outputs link the checkout's runtime.
    pub fn empty() -> Self {
        Self(TempDir::new_in(scratch()).unwrap())
    }

    /// An empty folder outside the checkout, whose outputs get their own copy of the runtime.
    pub fn outside_checkout() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with these files, given by path and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::empty();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// A folder with a copy of one shipped product's definitions and overrides.
    pub fn with_shipped(product: &str) -> Self {
        let project = Self::empty();
        for folder in ["api-specs", "overrides"] {
            for (path, text) in files(&checkout().join(folder).join(product)) {
                project.write(&format!("{folder}/{product}/{path}"), text);
            }
        }
        project
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first occurrence of a text, which must be there.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The text of each file below a folder, by its path inside that folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        files(&self.path(folder))
    }

    /// `tfsmith` with these arguments, ready to run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = tfsmith(self.root());
        command.args(arguments);
        command
    }

    /// Runs `tfsmith` in this folder.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let path = entry.path().strip_prefix(folder).unwrap().to_string_lossy();
            (
                path.replace('\\', "/"),
                fs::read_to_string(entry.path()).unwrap(),
            )
        })
        .collect()
}
