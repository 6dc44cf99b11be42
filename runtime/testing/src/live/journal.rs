//! The file that lists what a run has made, or is about to make, until that is destroyed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tempfile::NamedTempFile;
use tfsmith_model::live::{Event, Remnant};
use tfsmith_model::{Value, from_json, to_json};
use tfsmith_protocol::Instance;

use super::mark::Mark;
use super::subject::Subject;
use super::turns::lock;
use crate::driver::id;

const FORMAT: u32 = 1;

pub(super) struct Journal {
    path: PathBuf,
    content: Mutex<Content>,
    /// The first ticket of this run.
    first: Ticket,
    tell: fn(&Event),
    /// Held for as long as the run lasts, so that no other takes its objects for remains.
    _lock: File,
}

/// An entry's number. Later objects have higher ones.
pub(super) type Ticket = u64;

#[derive(Serialize, Deserialize)]
struct Content {
    format: u32,
    next: Ticket,
    objects: BTreeMap<Ticket, Entry>,
    /// The runs whose marks have yet to be looked for in the lists.
    runs: BTreeSet<String>,
}

/// One object.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub kind: String,
    pub endpoint: String,
    pub mark: Mark,
    pub schema_version: i64,
    /// What its create was to make, by which it is found if the reply was never seen.
    pub planned: Json,
    /// The top-level attributes in that whose values no other object has.
    pub proofs: Vec<String>,
    pub made: Option<Stored>,
    /// Whether a read has found it, and so can be believed that it is gone.
    pub was_read: bool,
    /// For a singleton, the state to go back to.
    pub original: Option<Json>,
    /// Whether the API has taken a delete of it.
    pub was_deleted: bool,
}

impl Entry {
    pub fn new(subject: &Subject, mark: Mark, planned: &Value) -> Self {
        Self {
            kind: subject.name.to_owned(),
            endpoint: subject.kind.endpoint.clone(),
            mark,
            schema_version: subject.schema_version,
            planned: to_json(planned),
            proofs: Vec::new(),
            made: None,
            was_read: false,
            original: None,
            was_deleted: false,
        }
    }

    fn id(&self) -> Option<String> {
        let made = self.made.as_ref().map(|made| id(&made.instance()));
        made.or(self.planned["id"].as_str().map(str::to_owned))
            .filter(|own| !own.is_empty())
    }

    /// Whether it is about an item of a list. The server may have made several objects of one mark.
    pub fn is_of(&self, kind: &str, item: &Value) -> bool {
        let ids = self
            .id()
            .zip(Some(item.field("id").to_text()).filter(|own| !own.is_empty()));
        self.kind == kind && ids.map_or_else(|| self.mark.is_in(item), |(own, its)| own == its)
    }

    pub fn remnant(&self, reason: Option<String>) -> Remnant {
        Remnant {
            name: self.kind.clone(),
            id: self.id().unwrap_or_else(|| self.mark.usual()),
            reason,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    state: Json,
    private: Vec<u8>,
    identity: Json,
}

impl Stored {
    pub fn of(instance: &Instance) -> Self {
        Self {
            state: to_json(&instance.state),
            private: instance.private.clone(),
            identity: to_json(&instance.identity),
        }
    }

    pub fn instance(&self) -> Instance {
        Instance {
            state: from_json(&self.state),
            private: self.private.clone(),
            identity: from_json(&self.identity),
        }
    }
}

impl Journal {
    /// Waits for any other run to end. Gives `None` if it is to stop before that.
    pub fn open(
        path: &Path,
        must_stop: &dyn Fn() -> bool,
        tell: fn(&Event),
    ) -> Result<Option<Self>> {
        let about = || format!("cannot use the journal {}", path.display());
        let file = File::create(path.with_extension("lock")).with_context(about)?;
        for round in 0.. {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error).with_context(about),
                Err(TryLockError::WouldBlock) if must_stop() => return Ok(None),
                Err(TryLockError::WouldBlock) if round == 0 => tell(&Event::Waiting),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
            }
        }
        let content = read(path).with_context(about)?;
        Ok(Some(Self {
            path: path.to_owned(),
            first: content.next,
            tell,
            content: Mutex::new(content),
            _lock: file,
        }))
    }

    pub fn begin(&self, run: &str) -> Result<()> {
        self.change(|content| content.runs.extend([run.to_owned()]))
    }

    pub fn runs(&self) -> BTreeSet<String> {
        lock(&self.content).runs.clone()
    }

    /// Notes that no list has an object of these runs beside those here.
    pub fn end_runs(&self) -> Result<()> {
        self.change(|content| {
            content.runs = content
                .objects
                .values()
                .map(|own| own.mark.run().to_owned())
                .collect()
        })
    }

    pub fn add(&self, entry: Entry) -> Result<Ticket> {
        self.change(|content| {
            content.objects.insert(content.next, entry);
            content.next += 1;
            content.next - 1
        })
    }

    pub fn edit(&self, ticket: Ticket, edit: impl FnOnce(&mut Entry)) -> Result<()> {
        self.change(|content| content.objects.get_mut(&ticket).map_or((), edit))
    }

    pub fn forget(&self, ticket: Ticket) -> Result<()> {
        self.change(|content| drop(content.objects.remove(&ticket)))
    }

    pub fn entry(&self, ticket: Ticket) -> Option<Entry> {
        lock(&self.content).objects.get(&ticket).cloned()
    }

    pub fn has(&self, wanted: impl Fn(&Entry) -> bool) -> bool {
        lock(&self.content).objects.values().any(wanted)
    }

    /// The latest first, as an object may need those that came before it.
    pub fn tickets(&self) -> Vec<Ticket> {
        lock(&self.content).objects.keys().rev().copied().collect()
    }

    pub fn is_of_this_run(&self, ticket: Ticket) -> bool {
        ticket >= self.first
    }

    /// The file is whole at any moment, readable by its owner alone, and absent when it would be empty.
    fn change<T>(&self, change: impl FnOnce(&mut Content) -> T) -> Result<T> {
        let mut content = lock(&self.content);
        let outcome = change(&mut content);
        let listed = content.objects.values().map(|entry| entry.remnant(None));
        (self.tell)(&Event::Listed(listed.collect()));
        let save = || {
            let mut file = NamedTempFile::new_in(self.path.parent().unwrap_or(&self.path))?;
            file.write_all(&serde_json::to_vec(&*content)?)?;
            file.as_file().sync_data()?;
            file.persist(&self.path)?;
            if content.objects.is_empty() && content.runs.is_empty() {
                fs::remove_file(&self.path)?;
            }
            anyhow::Ok(outcome)
        };
        save().with_context(|| format!("cannot write the journal {}", self.path.display()))
    }
}

fn read(path: &Path) -> Result<Content> {
    let content = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Content {
            format: FORMAT,
            next: 0,
            objects: BTreeMap::new(),
            runs: BTreeSet::new(),
        },
        bytes => serde_json::from_slice(&bytes?)
            .context("it is damaged: destroy the objects that it lists, and then remove it")?,
    };
    ensure!(
        content.format == FORMAT,
        "a later release of tfsmith wrote it"
    );
    Ok(content)
}
