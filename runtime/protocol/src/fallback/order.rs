//! The command with which tfsmith has a provider write a copy of itself that has a fallback.
//!
//! The compiler links no runtime crate, and only the built provider knows all of its products.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};
use tempfile::NamedTempFile;

use super::attached::Attached;
use super::join::{Doubts, Joined, join};
use super::program::Program;
use crate::{Client, Provider};

const FLAG: &str = "--attach-fallback";
/// The variable that names a file with the [`Doubts`] as JSON.
const DOUBTS: &str = "TFSMITH_DOUBTS";

/// `--attach-fallback FALLBACK COPY [PLACE]`
pub struct Order {
    fallback: PathBuf,
    copy: PathBuf,
    /// Where the fallback will lie in the copy's package, if it is packed with it.
    place: Option<PathBuf>,
}

impl Order {
    pub fn from_arguments() -> Option<Self> {
        let mut arguments = env::args_os().skip(1);
        arguments.next().filter(|first| first == FLAG)?;
        let mut paths = arguments.map(PathBuf::from);
        Some(Self {
            fallback: paths.next()?,
            copy: paths.next()?,
            place: paths.next(),
        })
    }

    /// Prints the report as JSON, or null if the fallback is another provider's.
    pub fn carry_out(&self, provider: &dyn Provider) -> ExitCode {
        match self.attach(provider) {
            Ok(report) => {
                println!("{report}");
                ExitCode::SUCCESS
            }
            Err(error) => {
                eprintln!("{error:#}");
                ExitCode::FAILURE
            }
        }
    }

    fn attach(&self, provider: &dyn Provider) -> Result<Json> {
        ensure!(
            Attached::to(File::open(&self.fallback)?)?.is_none(),
            "it has a fallback itself; give that one"
        );
        let program = match &self.place {
            Some(place) => Program::packed(&self.fallback, place)?,
            None => Program::installed(&self.fallback)?,
        };
        let fallback = Client::launch(Command::new(&self.fallback), io::sink())?;
        if !share_a_name(provider, &fallback)? {
            return Ok(Json::Null);
        }
        let Joined {
            record,
            replies,
            report,
        } = join(provider, &fallback, program, &doubts()?)?;
        copy_this_program(&self.copy, |file| Attached::write(file, record, &replies))
            .with_context(|| format!("cannot write {}", self.copy.display()))?;
        Ok(json!({
            "own": report.own,
            "passed": report.passed,
            "yielded": report.yielded,
            "refused": report.refused,
            "ahead": report.ahead,
            "foreign_settings": report.foreign_settings,
        }))
    }
}

fn doubts() -> Result<Doubts> {
    match env::var_os(DOUBTS) {
        Some(path) => Ok(serde_json::from_slice(&fs::read(path)?)?),
        None => Ok(Doubts::new()),
    }
}

/// A provider's name is what its types' names start with.
fn share_a_name(own: &dyn Provider, fallback: &dyn Provider) -> Result<bool> {
    let [ours, theirs] = [own, fallback].map(|side| {
        let metadata = side.metadata().into_result()?;
        let types = metadata.resources.iter().chain(&metadata.data_sources);
        let names = types.filter_map(|name| name.split('_').next().map(str::to_owned));
        anyhow::Ok(BTreeSet::from_iter(names))
    });
    Ok(!ours?.is_disjoint(&theirs?))
}

/// A provider that is running from `copy` keeps its file, and none starts from half of the new one.
fn copy_this_program(copy: &Path, append: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let mut original = File::open(env::current_exe()?)?;
    let mut draft = NamedTempFile::new_in(copy.parent().context("it has no folder")?)?;
    io::copy(&mut original, draft.as_file_mut())?;
    append(draft.as_file_mut())?;
    (draft.as_file()).set_permissions(original.metadata()?.permissions())?;
    Ok(draft.into_temp_path().persist(copy)?)
}
