//! The sandbox's folder, which is temporary until the user writes something in it.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::console;

const OWN: &str = ".sandbox";

pub(super) struct Playground {
    folder: TempDir,
    /// What each file held when the user was told of the folder.
    handed_over: Option<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Playground {
    pub fn new() -> io::Result<Self> {
        Ok(Playground {
            folder: TempDir::with_prefix("tfsmith-sandbox-")?,
            handed_over: None,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Where the programs of the sandbox go.
    pub fn own(&self) -> PathBuf {
        self.path().join(OWN)
    }

    /// From now on, a new or changed file is the user's.
    pub fn hand_over(&mut self) -> Result<()> {
        let read = |file: Result<DirEntry, walkdir::Error>| {
            let path = file?.into_path();
            fs::read(&path).map(|contents| (path, contents))
        };
        let files = self.files().map(read).collect::<io::Result<_>>();
        self.handed_over =
            Some(files.with_context(|| format!("cannot read {}", self.path().display()))?);
        Ok(())
    }

    /// Removes the folder or, if it holds work of the user's, only the programs.
    pub fn close(self) -> Result<()> {
        let (path, own) = (self.path().to_owned(), self.own());
        if self.holds_work() {
            let kept = self.folder.keep();
            console::status(
                "Kept",
                format_args!("{}, as you wrote in it", kept.display()),
            );
            return fs::remove_dir_all(&own)
                .with_context(|| format!("cannot remove {}", own.display()));
        }
        (self.folder.close()).with_context(|| format!("cannot remove {}", path.display()))?;
        if self.handed_over.is_some() {
            console::status("Removed", path.display());
        }
        Ok(())
    }

    /// What cannot be read counts as work.
    fn holds_work(&self) -> bool {
        let Some(before) = &self.handed_over else {
            return false;
        };
        let is_untouched = |file: DirEntry| {
            (before.get(file.path()))
                .is_some_and(|was| fs::read(file.path()).is_ok_and(|is| is == *was))
        };
        !self.files().all(|file| file.is_ok_and(is_untouched))
    }

    /// All files but ours and Terraform's, which mean nothing without the mock.
    fn files(&self) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
        let is_a_programs = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            [OWN, ".terraform", ".terraform.lock.hcl"].contains(&&*name)
                || name
                    .trim_start_matches('.')
                    .starts_with("terraform.tfstate")
        };
        (WalkDir::new(self.path()).into_iter())
            .filter_entry(move |entry| !is_a_programs(entry))
            .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
    }
}

#[test]
fn it_stays_only_for_what_the_user_wrote() {
    for (file, text, stays) in [
        ("main.tf", "example", false),
        ("terraform.tfstate.backup", "{}", false),
        (".terraform/modules.json", "{}", false),
        ("main.tf", "edited", true),
        ("notes/plan.txt", "", true),
    ] {
        let mut folder = Playground::new().unwrap();
        let (root, own) = (folder.path().to_owned(), folder.own());
        fs::create_dir(&own).unwrap();
        fs::write(root.join("main.tf"), "example").unwrap();
        folder.hand_over().unwrap();
        let path = root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        folder.close().unwrap();
        assert_eq!(
            (path.exists(), root.exists(), own.exists()),
            (stays, stays, false),
            "{file}"
        );
        if stays {
            fs::remove_dir_all(root).unwrap();
        }
    }
}
