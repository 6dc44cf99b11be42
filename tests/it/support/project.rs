use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Run, build_folder, cargo, checkout, command, scratch, tfsmith};

/// A script that makes a git repository of all that a folder holds.
pub const FIRST_COMMIT: &str =
    "git init --quiet --initial-branch main && git add --all && git commit --quiet --message First";

/// A temporary folder in which a test writes files and runs `tfsmith`. Once it is dropped, another
/// test may build over its binaries.
pub struct Project(TempDir);

impl Project {
    /// An empty folder inside the checkout, whose outputs link the checkout's runtime.
    pub fn empty() -> Self {
        Self(folder_in(&scratch()))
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

    /// Applies a diff as the manual writes one: a line with `+++` and the path, and one hunk.
    #[track_caller]
    pub fn patch(&self, diff: &str) {
        let (heading, lines) = diff.split_once('\n').unwrap();
        let without = |sign| -> String {
            let kept = (lines.split_inclusive('\n')).filter(|line| !line.starts_with(sign));
            kept.map(|line| &line[1..]).collect()
        };
        let path = heading.strip_prefix("+++ ").unwrap();
        self.edit(path, &without('+'), &without('-'));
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

    /// Builds the provider, and gives it a name under which it outlives this folder.
    #[track_caller]
    pub fn lasting_provider(&self, name: &str) -> PathBuf {
        let built = self.run(&["build"]).succeeds().path();
        let lasting = built.with_file_name(name);
        fs::rename(built, &lasting).unwrap();
        lasting
    }

    /// Cargo in this folder, with the dependencies that the repository's build has compiled.
    pub fn cargo(&self) -> Command {
        let mut cargo = cargo(self.root());
        cargo.env("CARGO_BUILD_BUILD_DIR", build_folder());
        cargo.env("CARGO_TARGET_DIR", self.path("target"));
        cargo
    }

    /// Runs a script in this folder, with `tfsmith` on the path and git kept from the user's settings.
    #[track_caller]
    pub fn shell(&self, script: &str) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_tfsmith")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
        let mut bash = command("bash", self.root());
        bash.args(["-euc", script]).env("PATH", path);
        bash.env("GIT_CONFIG_GLOBAL", "/dev/null");
        for role in ["AUTHOR", "COMMITTER"] {
            bash.env(format!("GIT_{role}_NAME"), "test");
            bash.env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        Run::of(&mut bash)
    }
}

/// A new folder with the lowest number that is free. Builds are kept by their output's path, so those
/// of a later test replace these, where a path for each test would fill the disk.
fn folder_in(parent: &Path) -> TempDir {
    let numbered = |number: u32| {
        tempfile::Builder::new()
            .prefix(&number.to_string())
            .rand_bytes(0)
            .tempdir_in(parent)
    };
    let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
    let mut folders = (1..).map(numbered);
    let free = folders.find(|folder| !folder.as_ref().is_err_and(is_taken));
    free.unwrap().unwrap()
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
