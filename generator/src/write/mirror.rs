//! A provider's package, in a folder that serves as a filesystem mirror and as a network mirror.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{existing, replace_whole};
use crate::emit::provider_package;

/// Where Terraform and OpenTofu each look for an address that names no host.
const DEFAULT_HOSTS: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// One version of a provider, for the platform that this runs on.
pub(crate) struct Package<'a> {
    /// In lower case, as Terraform has it.
    address: String,
    version: &'a str,
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    source: PathBuf,
    mode: u32,
}

impl<'a> Package<'a> {
    pub(crate) fn new(address: &str, version: &'a str, binary: &Path) -> Self {
        let mut package = Self {
            address: address.to_ascii_lowercase(),
            version,
            entries: Vec::new(),
        };
        let name = format!("{}_v{version}{EXE_SUFFIX}", package.name());
        package.add_program(&name, binary);
        package
    }

    pub(crate) fn add_program(&mut self, name: &str, source: &Path) {
        self.add(name, source, 0o755);
    }

    pub(crate) fn add_text(&mut self, name: &str, source: &Path) {
        self.add(name, source, 0o644);
    }

    /// Gives the archive's path for each host. An archive that is there is never replaced.
    pub(crate) fn add_to(&self, mirror: &Path) -> Result<Vec<PathBuf>> {
        let name = format!("{}_{}_{}.zip", self.name(), self.version, platform());
        let archives = Vec::from_iter(self.folders().map(|own| mirror.join(own).join(&name)));
        let mut zipped = io::Cursor::new(Vec::new());
        self.zip(&mut zipped)?;
        let zipped = zipped.into_inner();

        let cannot = |archive: &Path| format!("cannot write {}", archive.display());
        for archive in &archives {
            let held = existing(fs::read(archive)).with_context(|| cannot(archive))?;
            ensure!(
                held.is_none_or(|held| held == zipped),
                "{} holds another build, which lock files may name; choose a new --version",
                archive.display()
            );
        }
        // This kind of hash is of the archive. Terraform adds one of its files to the lock file.
        let entry = json!({"url": name, "hashes": [format!("zh:{:x}", Sha256::digest(&zipped))]});
        for archive in &archives {
            replace_whole(archive, &zipped).with_context(|| cannot(archive))?;
            let listing = archive.with_file_name(format!("{}.json", self.version));
            list(&listing, "archives", &platform(), entry.clone())?;
            let index = archive.with_file_name("index.json");
            list(&index, "versions", self.version, json!({}))?;
        }
        Ok(archives)
    }

    fn add(&mut self, name: &str, source: &Path, mode: u32) {
        let (name, source) = (name.to_owned(), source.to_owned());
        self.entries.push(Entry { name, source, mode });
    }

    fn name(&self) -> String {
        provider_package(self.address.rsplit('/').next().unwrap_or_default())
    }

    fn folders(&self) -> impl Iterator<Item = String> {
        match self.address.split('/').count() {
            2 => Vec::from(DEFAULT_HOSTS.map(|host| format!("{host}/{}", self.address))),
            _ => vec![self.address.clone()],
        }
        .into_iter()
    }

    /// It holds no time, so the same files give the same archive.
    fn zip(&self, archive: impl Write + io::Seek) -> Result<()> {
        let mut zip = ZipWriter::new(archive);
        for Entry { name, source, mode } in &self.entries {
            zip.start_file(name, SimpleFileOptions::DEFAULT.unix_permissions(*mode))?;
            (File::open(source).and_then(|mut file| io::copy(&mut file, &mut zip)))
                .with_context(|| format!("cannot pack {}", source.display()))?;
        }
        zip.finish()?;
        Ok(())
    }
}

/// As Go names it.
fn platform() -> String {
    let system = if OS == "macos" { "darwin" } else { OS };
    let processor = match ARCH {
        "x86_64" => "amd64",
        "x86" => "386",
        "aarch64" => "arm64",
        other => other,
    };
    format!("{system}_{processor}")
}

/// Adds an entry to one of the mirror's JSON files, and keeps the others.
fn list(path: &Path, section: &str, key: &str, entry: Value) -> Result<()> {
    let update = || {
        let text = existing(fs::read(path))?.unwrap_or_else(|| b"{}".into());
        let mut listing: Map<_, _> = serde_json::from_slice(&text)?;
        let entries = listing.entry(section).or_insert(json!({})).as_object_mut();
        let entries = entries.with_context(|| format!("`{section}` is not an object"))?;
        entries.insert(key.to_owned(), entry);
        let text = serde_json::to_string_pretty(&listing)? + "\n";
        replace_whole(path, text.as_bytes())
    };
    update().with_context(|| format!("cannot update {}", path.display()))
}
