//! What an import found, what it left out, and what that does to the files.

use std::fmt;

use serde::Serialize;

use super::folder::{Action, Folder};
use super::found::{Imported, LeftOut};

#[derive(Serialize)]
pub(crate) struct Report {
    pub product: String,
    notes: Vec<String>,
    pub resources: Vec<Resource>,
    pub left_out: Vec<LeftOut>,
    pub files: Vec<File>,
}

#[derive(Serialize)]
pub(crate) struct Resource {
    name: String,
    operations: Vec<String>,
    notes: Vec<String>,
}

/// A file that differs from what the document gives.
#[derive(Serialize)]
pub(crate) struct File {
    pub path: String,
    action: Action,
    /// Why it changes only with `--force`.
    pub protected: Option<&'static str>,
}

impl Report {
    pub(super) fn new(product: &str, imported: Imported, folder: &Folder) -> Self {
        let resources = imported.resources.into_iter().map(|found| Resource {
            name: found.definition.name.value,
            operations: found.operations,
            notes: found.notes,
        });
        let files = folder.changes().iter().map(|change| File {
            path: folder.path(&change.file).display().to_string(),
            action: change.action,
            protected: change.protected,
        });
        Report {
            product: product.to_owned(),
            notes: imported.notes,
            resources: resources.collect(),
            left_out: imported.left_out,
            files: files.collect(),
        }
    }
}

/// The longest part comes first, so that the end of a terminal shows what matters most.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        let mut section = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                text.push(format!("{title}:"));
                text.extend(lines.into_iter().map(|line| format!("  {line}")));
            }
        };
        section(
            "Left out",
            self.left_out
                .iter()
                .map(|left| format!("{}: {}", left.operation, left.reason))
                .collect(),
        );
        section(
            "Resources",
            self.resources.iter().flat_map(Resource::lines).collect(),
        );
        section("Notes", self.notes.clone());
        section(
            "Files",
            self.files
                .iter()
                .map(|file| format!("{} {}", file.action.verb(), file.path))
                .collect(),
        );
        // A document's text must not reach the terminal as control sequences.
        text.iter()
            .try_for_each(|line| writeln!(f, "{}", line.replace(char::is_control, " ")))
    }
}

impl Resource {
    fn lines(&self) -> impl Iterator<Item = String> {
        let title = format!("{} ({})", self.name, self.operations.join(", "));
        std::iter::once(title).chain(self.notes.iter().map(|note| format!("  {note}")))
    }
}
