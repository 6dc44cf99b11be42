//! What a built program carries after its own end: the replies and facts that are known when it is built.
//!
//! The layout is: the [`STORED`] replies, the [`Contents`], their length, and [`MARK`]. Only the
//! program that wrote it reads it, so it has no version. A start reads the contents and no reply.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::{Context, Result, bail};
use prost::Message;
use tempfile::NamedTempFile;

use crate::lock;
use crate::transport::{Endpoint, Excerpt, StoredReplies};
use crate::wire::{Method, Server, Version};

const MARK: &[u8; 16] = b"tfsmith attached";
const FOOTER_BYTES: u64 = (size_of::<u64>() + MARK.len()) as u64;

/// The calls whose replies are known when the provider is built.
pub const STORED: [Method; 4] = [
    Method::Schemas,
    Method::IdentitySchemas,
    Method::Metadata,
    Method::Functions,
];

pub type Replies = [Vec<u8>; STORED.len()];

#[derive(Message)]
pub struct Contents {
    /// The version of the protocol that the replies are in.
    #[prost(uint32, tag = 1)]
    pub version: u32,
    #[prost(btree_map = "string, string", tag = 2)]
    pub facts: BTreeMap<String, String>,
    /// What the program knows of its fallback, encoded.
    #[prost(bytes, optional, tag = 3)]
    pub fallback: Option<Vec<u8>>,
    /// Where in the file each reply starts, and where the last one ends.
    #[prost(uint64, repeated, tag = 4)]
    bounds: Vec<u64>,
}

pub struct Attached {
    pub contents: Contents,
    /// It stays open, as a new build may take its name while this one runs.
    file: Arc<Mutex<File>>,
}

static OWN: LazyLock<io::Result<Result<Option<Attached>>>> =
    LazyLock::new(|| env::current_exe().and_then(File::open).map(Attached::to));

/// The facts that this run has needed so far.
static FACTS: Mutex<BTreeMap<&str, &str>> = Mutex::new(BTreeMap::new());

/// What `work` gives, which must be the same in every run of the program. A build may have attached it.
///
/// To look at a product, if only for its name, brings its tables into memory. With this a provider
/// of many products touches only those that a configuration uses.
pub fn known_at_build(key: &'static str, work: impl FnOnce() -> String) -> &'static str {
    let fact = match &*OWN {
        Ok(Ok(Some(own))) if let Some(fact) = own.contents.facts.get(key) => fact.as_str(),
        _ => work().leak(),
    };
    lock(&FACTS).insert(key, fact);
    fact
}

impl Attached {
    pub fn to_this_program() -> Result<Option<&'static Self>> {
        match &*OWN {
            Ok(Ok(attached)) => Ok(attached.as_ref()),
            Ok(Err(error)) => bail!("what its build attached to it is damaged: {error:#}"),
            // A program may be allowed to run and not to be read. All else it can work out again.
            Err(error) => {
                tracing::warn!(
                    "the provider cannot read its own file, and so has no fallback: {error}"
                );
                Ok(None)
            }
        }
    }

    pub fn to(file: File) -> Result<Option<Self>> {
        let end = file.metadata()?.len().saturating_sub(FOOTER_BYTES);
        let file = Arc::new(Mutex::new(file));
        let read = |range| Excerpt::new(&file, range).take(u64::MAX);
        let footer = read(end..end + FOOTER_BYTES)?;
        let Some(length) = footer.strip_suffix(MARK) else {
            return Ok(None);
        };
        let start = end.saturating_sub(u64::from_le_bytes(length.try_into()?));
        let contents = Contents::decode(&*read(start..end)?)?;
        Ok(Some(Self { contents, file }))
    }

    pub fn replies(&self) -> Result<StoredReplies> {
        let version = Version::from_number(self.contents.version)?;
        let places = STORED.into_iter().zip(self.contents.bounds.array_windows());
        let excerpt = |(method, [start, end]): (Method, &[u64; 2])| {
            (method.path(version), Excerpt::new(&self.file, *start..*end))
        };
        Ok(places.map(excerpt).collect())
    }
}

/// What is yet to be attached.
pub struct Attachment {
    contents: Contents,
    replies: Replies,
}

impl Attachment {
    pub fn new(version: u32, fallback: Option<Vec<u8>>, replies: Replies) -> Self {
        let contents = Contents {
            version,
            facts: (lock(&FACTS).iter())
                .map(|(key, fact)| ((*key).to_owned(), (*fact).to_owned()))
                .collect(),
            fallback,
            bounds: Vec::new(),
        };
        Self { contents, replies }
    }

    /// The replies of a provider that has no fallback.
    pub fn of(server: &Server) -> Result<Self> {
        let mut replies = Replies::default();
        for (reply, method) in replies.iter_mut().zip(STORED) {
            *reply = server.call(method.path(server.version), &[])?;
        }
        Ok(Self::new(server.version.number(), None, replies))
    }

    /// Writes a copy of this program, and appends to it. A provider that is running from `copy`
    /// keeps its file, and none starts from half of the new one.
    pub fn write_copy(self, copy: &Path) -> Result<()> {
        let write = || {
            let mut original = File::open(env::current_exe()?)?;
            let mut draft = NamedTempFile::new_in(copy.parent().context("it has no folder")?)?;
            io::copy(&mut original, draft.as_file_mut())?;
            self.append_to(draft.as_file_mut())?;
            (draft.as_file()).set_permissions(original.metadata()?.permissions())?;
            anyhow::Ok(draft.into_temp_path().persist(copy)?)
        };
        write().with_context(|| format!("cannot write {}", copy.display()))
    }

    pub fn append_to(mut self, file: &mut File) -> io::Result<()> {
        self.contents.bounds = vec![file.seek(SeekFrom::End(0))?];
        for reply in &self.replies {
            file.write_all(reply)?;
            self.contents.bounds.push(file.stream_position()?);
        }
        let contents = self.contents.encode_to_vec();
        file.write_all(&contents)?;
        file.write_all(&(contents.len() as u64).to_le_bytes())?;
        file.write_all(MARK)
    }
}
