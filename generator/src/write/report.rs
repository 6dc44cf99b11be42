//! Tells a reviewer how an output folder differs from what the definitions give.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::{Change, Pages, Plan};

#[derive(Serialize)]
pub(crate) struct Report {
    files: Vec<Difference>,
    /// Files that tfsmith did not write.
    stray: Vec<String>,
}

#[derive(Serialize)]
struct Difference {
    path: String,
    state: State,
    /// The resource that the file belongs to, or else its product or provider.
    subject: String,
    added: usize,
    removed: usize,
    /// The first line on disk that differs.
    line: usize,
    diff: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Missing,
    Outdated,
    /// Written once, and no longer generated.
    Stale,
}

impl Report {
    pub(crate) fn new(
        root: &Path,
        plan: &Plan,
        strays: &[String],
        subject: impl Fn(&str) -> String,
    ) -> Self {
        let shown = |path: &str| shown(root, path);
        let files = plan.changes.iter();
        Self {
            files: files
                .map(|(path, change)| Difference::new(shown(path), subject(path), change))
                .collect(),
            stray: strays.iter().map(|path| shown(path)).collect(),
        }
    }

    /// Adds how the project's `docs/` differs. `subject` takes a path in the output.
    pub(crate) fn add_pages(&mut self, pages: &Pages, subject: impl Fn(&str) -> String) {
        let folder = pages.folder();
        self.files
            .extend(pages.changes.iter().map(|(name, change)| {
                let subject = subject(&(pages.source() + name));
                Difference::new(shown(&folder, name), subject, change)
            }));
        let foreign = pages.foreign().iter();
        self.stray.extend(foreign.map(|name| shown(&folder, name)));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.stray.is_empty()
    }

    /// Workflow commands that make GitHub Actions mark each file in a pull request.
    pub(crate) fn github_annotations(&self) -> String {
        let differences = self.files.iter().map(|file| {
            let problem = match file.state {
                State::Missing => "is missing",
                State::Outdated => "is out of date",
                State::Stale => "is no longer generated",
            };
            let message = format!(
                "This file of {} {problem}. Run `tfsmith generate`.",
                file.subject
            );
            annotation(&file.path, file.line, &message)
        });
        let strays = self
            .stray
            .iter()
            .map(|path| annotation(path, 1, "tfsmith did not write this file."));
        differences.chain(strays).collect()
    }
}

impl Difference {
    fn new(path: String, subject: String, change: &Change) -> Self {
        let (state, old, new) = match change {
            Change::Add { new } => (State::Missing, "", new.as_str()),
            Change::Update { old, new } => (State::Outdated, old.as_str(), new.as_str()),
            Change::Remove { old } => (State::Stale, old.as_str(), ""),
        };
        let side = |letter, absent| {
            if state == absent {
                "/dev/null".to_owned()
            } else {
                format!("{letter}/{}", path.trim_start_matches('/'))
            }
        };
        let lines = TextDiff::from_lines(old, new);
        let count = |tag| {
            lines
                .iter_all_changes()
                .filter(|change| change.tag() == tag)
                .count()
        };
        let equal = lines
            .iter_all_changes()
            .take_while(|change| change.tag() == ChangeTag::Equal);
        Self {
            added: count(ChangeTag::Insert),
            removed: count(ChangeTag::Delete),
            line: equal.count() + 1,
            diff: lines
                .unified_diff()
                .header(&side('a', State::Missing), &side('b', State::Stale))
                .to_string(),
            path,
            state,
            subject,
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut subjects = BTreeMap::<&str, (usize, usize)>::new();
        for file in &self.files {
            f.write_str(&file.diff)?;
            let (added, removed) = subjects.entry(&file.subject).or_default();
            *added += file.added;
            *removed += file.removed;
        }
        if !subjects.is_empty() {
            writeln!(f, "\nLines that `tfsmith generate` would change:")?;
        }
        let width = subjects
            .keys()
            .map(|subject| subject.len())
            .max()
            .unwrap_or(0);
        for (subject, (added, removed)) in subjects {
            writeln!(f, "  {subject:width$}  +{added} -{removed}")?;
        }
        for file in self.files.iter().filter(|file| file.state == State::Stale) {
            writeln!(f, "stale: {} is no longer generated", file.path)?;
        }
        for path in &self.stray {
            writeln!(f, "stray: {path} was not written by tfsmith")?;
        }
        Ok(())
    }
}

fn shown(folder: &Path, path: &str) -> String {
    folder.join(path).to_string_lossy().replace('\\', "/")
}

fn annotation(path: &str, line: usize, message: &str) -> String {
    let escape = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let path = escape(path).replace(':', "%3A").replace(',', "%2C");
    format!("::error file={path},line={line}::{}\n", escape(message))
}
