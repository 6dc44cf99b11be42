//! A product's folder from one import to the next.
//!
//! Each file opens with comments that hold its checksum and whatever the next import must know.
//! So there is no list of files to keep in step, and a file stays recognisable when it is moved.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use super::choices::{Choices, product_name};
use super::earlier::Earlier;
use super::found::Imported;
use crate::definition::{SCHEMA_FILE, SCHEMA_TITLE, json_schema};
use crate::load::imported::{self, NOTICE, is_imported};
use crate::{read, yaml};

const PRODUCT_FILE: &str = "product.yaml";

pub(crate) struct Folder {
    root: PathBuf,
    /// The text of each YAML file, as it is on disk.
    existing: BTreeMap<String, String>,
    changes: Vec<Change>,
}

pub(super) struct Change {
    pub file: String,
    pub action: Action,
    pub protected: Option<&'static str>,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Add,
    Update,
    Remove,
}

impl Action {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Action::Add => "add",
            Action::Update => "update",
            Action::Remove => "remove",
        }
    }
}

impl Folder {
    /// A folder that does not exist is empty.
    pub fn open(root: PathBuf) -> Result<Self> {
        let mut existing = BTreeMap::new();
        for entry in entries(&root)? {
            let (name, path) = (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            );
            if name.ends_with(".yaml") && !name.starts_with('.') {
                // Git and editors change these without anyone editing the file.
                let text = read::text(&path).with_context(|| unreadable(&path))?;
                existing.insert(name, text.replace("\r\n", "\n"));
            }
        }
        Ok(Folder {
            root,
            existing,
            changes: Vec::new(),
        })
    }

    /// The products that import wrote into a folder of products, by name.
    pub(super) fn imported(out: &Path) -> Result<BTreeMap<String, Self>> {
        let mut products = BTreeMap::new();
        for entry in entries(out)? {
            if let Ok(name) = product_name(&entry.file_name().to_string_lossy())
                && read::text(&entry.path().join(PRODUCT_FILE)).is_ok_and(|text| is_imported(&text))
            {
                products.insert(name, Folder::open(entry.path())?);
            }
        }
        Ok(products)
    }

    /// The choices of the last import.
    pub fn choices(&self) -> Result<Choices> {
        let text = self.existing.get(PRODUCT_FILE).map_or("", String::as_str);
        let operations =
            remarks(text, "operations").map(|text| text.parse().map_err(anyhow::Error::msg));
        Ok(Choices {
            typing: None,
            provider: None,
            resources: remarks(text, "resource").map(str::to_owned).collect(),
            operations: operations.collect::<Result<_>>().with_context(|| {
                format!("in the comments of {}", self.path(PRODUCT_FILE).display())
            })?,
        })
    }

    pub(super) fn earlier(&self) -> Earlier {
        let mut earlier = Earlier::default();
        for (file, text) in &self.existing {
            let name = file.trim_end_matches(".yaml");
            if file == PRODUCT_FILE {
                earlier.set_product(text);
            } else if let Some(source) = remarks(text, "source").next()
                && name
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric())
            {
                earlier.add_resource(name, source, text);
            }
        }
        earlier
    }

    /// Works out the changes that make the folder hold an import.
    pub(super) fn plan(&mut self, imported: &Imported, choices: &Choices) -> Result<()> {
        if imported.resources.is_empty() {
            return Ok(());
        }
        let chosen = choices
            .resources
            .iter()
            .map(|name| ("resource", name.clone()));
        let named = choices
            .operations
            .iter()
            .map(|named| ("operations", named.to_string()));
        let mut files = BTreeMap::from([(
            PRODUCT_FILE.to_owned(),
            render(chosen.chain(named), &imported.product)?,
        )]);
        for found in &imported.resources {
            let source = found
                .operations
                .first()
                .map(|create| ("source", create.clone()));
            files.insert(
                format!("{}.yaml", found.definition.name),
                render(source, &found.definition)?,
            );
        }
        // Removals come first, for file systems on which a new name differs from the old in case alone.
        for (file, old) in &self.existing {
            if !files.contains_key(file) && old.starts_with(NOTICE) {
                self.changes.push(Change {
                    file: file.clone(),
                    action: Action::Remove,
                    protected: protection(old),
                    text: String::new(),
                });
            }
        }
        for (file, text) in files {
            let old = self.existing.get(&file);
            if old != Some(&text) {
                let action = if old.is_some() {
                    Action::Update
                } else {
                    Action::Add
                };
                self.changes.push(Change {
                    protected: old.and_then(|old| protection(old)),
                    file,
                    action,
                    text,
                });
            }
        }
        Ok(())
    }

    pub(super) fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    /// The name and text of each file as it will be once the changes are written.
    pub fn planned(&self) -> BTreeMap<String, String> {
        let mut files = self.existing.clone();
        for change in &self.changes {
            match change.action {
                Action::Remove => files.remove(&change.file),
                Action::Add | Action::Update => {
                    files.insert(change.file.clone(), change.text.clone())
                }
            };
        }
        files
    }

    pub fn write(&self) -> Result<()> {
        fs::create_dir_all(&self.root)
            .with_context(|| format!("cannot create {}", self.root.display()))?;
        for change in &self.changes {
            let path = self.path(&change.file);
            match change.action {
                Action::Remove => fs::remove_file(&path),
                Action::Add | Action::Update => replace(&path, &change.text),
            }
            .with_context(|| format!("cannot {} {}", change.action.verb(), path.display()))?;
        }
        self.write_schema()
    }

    /// The schema that each file names. It is no definition, so it counts as no change.
    fn write_schema(&self) -> Result<()> {
        let (path, schema) = (self.root.with_file_name(SCHEMA_FILE), json_schema());
        let is_due = match read::text(&path) {
            Ok(old) => old.contains(SCHEMA_TITLE) && old.replace("\r\n", "\n") != schema,
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        if is_due {
            replace(&path, &schema).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// A half-written file would pass for one that was edited by hand.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => (entries.and_then(Iterator::collect)).with_context(|| unreadable(folder)),
    }
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn render(
    remarks: impl IntoIterator<Item = (&'static str, String)>,
    definition: &impl Serialize,
) -> Result<String> {
    let is_break =
        |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    let for_editors = ("yaml-language-server", format!("$schema=../{SCHEMA_FILE}"));
    let remarks = (remarks.into_iter().chain([for_editors]))
        .map(|(key, value)| format!("# {key}: {}\n", value.replace(is_break, " ")));
    let body = remarks.collect::<String>() + &yaml::to_string(definition)?;
    Ok(imported::marked(&body))
}

/// The values of a key among the comments that open a file.
fn remarks<'t>(text: &'t str, key: &'t str) -> impl Iterator<Item = &'t str> {
    let header = text
        .strip_prefix(NOTICE)
        .unwrap_or_default()
        .lines()
        .skip(1);
    header
        .map_while(|line| line.strip_prefix("# "))
        .filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
}

/// Why a file is not ours to change, if it is not.
fn protection(text: &str) -> Option<&'static str> {
    match imported::is_unedited(text) {
        Some(is_unedited) => (!is_unedited).then_some("it was edited by hand"),
        None => Some("import did not write it"),
    }
}
