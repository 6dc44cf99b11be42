//! Where a fallback's binary is, and whether it is still the one that was built against.

use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use aws_lc_rs::digest;
use prost::Message;

#[derive(Clone, Message)]
pub struct Program {
    /// Absolute, or from the folder of the provider if both are in one package.
    #[prost(string, tag = 1)]
    path: String,
    #[prost(uint64, tag = 2)]
    size: u64,
    /// Empty in a package, all of which Terraform holds against its lock file in each run.
    #[prost(bytes, tag = 3)]
    sha256: Vec<u8>,
    /// While this is the same, so is the file. Hashing it would add a third to the cost of a start.
    #[prost(string, tag = 4)]
    stamp: String,
}

impl Program {
    /// A binary that stays where it is.
    pub fn installed(path: &Path) -> Result<Self> {
        let path = fs::canonicalize(path)?;
        let metadata = fs::metadata(&path)?;
        Ok(Self {
            path: text(&path)?,
            size: metadata.len(),
            sha256: sha256(&path)?,
            stamp: stamp(&metadata),
        })
    }

    /// A binary of which a copy will lie at `place` in the provider's package.
    pub fn packed(path: &Path, place: &Path) -> Result<Self> {
        Ok(Self {
            path: text(place)?,
            size: fs::metadata(path)?.len(),
            ..Self::default()
        })
    }

    /// Its absolute path, if the binary is there.
    pub fn find(&self) -> Result<PathBuf> {
        let mut found = PathBuf::from(&self.path);
        if found.is_relative() {
            found = fs::canonicalize(env::current_exe()?)?.with_file_name(found);
        }
        let path = found.display();
        let missing = || format!("the fallback {path} is missing or cannot be read");
        let metadata = fs::metadata(&found).with_context(missing)?;
        let is_same = metadata.len() == self.size
            && (self.sha256.is_empty()
                || stamp(&metadata) == self.stamp
                || sha256(&found).with_context(missing)? == self.sha256);
        ensure!(
            is_same,
            "the fallback {path} is not the one that this provider was built against"
        );
        Ok(found)
    }
}

fn text(path: &Path) -> Result<String> {
    (path.to_str().map(str::to_owned))
        .with_context(|| format!("the path {} is not UTF-8", path.display()))
}

fn sha256(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = BufReader::with_capacity(1 << 18, File::open(path)?);
    let mut hash = digest::Context::new(&digest::SHA256);
    while let piece @ [_, ..] = file.fill_buf()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hash.finish().as_ref().to_vec())
}

/// Unlike the time of the last write, that of the last change cannot be set back.
#[cfg(unix)]
fn stamp(file: &Metadata) -> String {
    use std::os::unix::fs::MetadataExt;

    format!("{} {} {}", file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
fn stamp(file: &Metadata) -> String {
    format!("{:?} {:?}", file.created().ok(), file.modified().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binary_is_known_by_what_it_holds() {
        let folder = tempfile::tempdir().unwrap();
        let (path, next) = (folder.path().join("provider"), folder.path().join("next"));
        let install = |contents| {
            fs::write(&next, contents).unwrap();
            fs::rename(&next, &path).unwrap();
        };
        install("one");
        let program = Program::installed(&path).unwrap();
        let failure = || format!("{:#}", program.find().unwrap_err());
        program.find().unwrap();

        for other in ["two", "three"] {
            install(other);
            assert!(failure().contains("is not the one that"));
        }
        install("one");
        program.find().unwrap();
        fs::remove_file(&path).unwrap();
        assert!(failure().contains("provider is missing"));
    }
}
