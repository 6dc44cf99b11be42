//! The command with which tfsmith has a provider write a copy of itself that has a fallback.
//!
//! The compiler links no runtime crate, and only the built provider knows all of its products.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use prost::Message;
use serde_json::{Value as Json, json};

use super::join::{Doubts, Joined, join};
use super::program::Program;
use crate::attached::{Attached, Attachment};
use crate::{Client, Provider};

/// The variable that names a file with the [`Doubts`] as JSON.
const DOUBTS: &str = "TFSMITH_DOUBTS";

/// `--attach-fallback FALLBACK COPY [PLACE]`
pub struct Order<'a> {
    pub fallback: &'a Path,
    pub copy: &'a Path,
    /// Where the fallback will lie in the copy's package, if it is packed with it.
    pub place: Option<&'a Path>,
}

impl Order<'_> {
    /// Gives the report, or null if the fallback is another provider's.
    pub fn carry_out(&self, provider: &dyn Provider) -> Result<Json> {
        let attached = Attached::to(File::open(self.fallback)?)?;
        ensure!(
            attached.is_none_or(|own| own.contents.fallback.is_none()),
            "it has a fallback itself; give that one"
        );
        let program = match self.place {
            Some(place) => Program::packed(self.fallback, place)?,
            None => Program::installed(self.fallback)?,
        };
        let fallback = Client::launch(Command::new(self.fallback), io::sink())?;
        if !share_a_name(provider, &fallback)? {
            return Ok(Json::Null);
        }
        let Joined {
            record,
            replies,
            report,
        } = join(provider, &fallback, program, &doubts()?)?;
        let fallback = Some(record.encode_to_vec());
        Attachment::new(record.version, fallback, replies).write_copy(self.copy)?;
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
