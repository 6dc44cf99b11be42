//! `tfsmith pack`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;

use super::build::Build;
use super::fallback::{Built, IN_PACKAGE, Place};
use super::{Status, console};
use crate::write::Package;

/// The names under which a provider's licence lies beside it.
const LICENCES: [&str; 2] = ["LICENSE", "LICENSE.txt"];

/// Build, and add each provider with its fallback to a filesystem or network mirror
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  tfsmith pack --product cloudrun --fallback terraform-provider-google_v7.33.0 --version 7.33.100 --mirror mirror")]
pub(super) struct Arguments {
    /// The mirror's folder; what it holds stays
    #[arg(long, value_name = "DIR")]
    mirror: PathBuf,

    /// The version for constraints and lock files; each build needs a new one
    #[arg(long, value_parser = version)]
    version: String,

    /// Pack a binary that is quicker to build, and larger and slower
    #[arg(long)]
    debug: bool,

    #[command(flatten)]
    build: Build,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let generated = arguments.build.generate()?;
    for built in (arguments.build).compile(&generated, !arguments.debug, Place::Packed)? {
        let (address, version) = (&built.provider.address, &arguments.version);
        console::status("Packing", format_args!("{address} {version}"));
        let add = || package(&built, version).add_to(&arguments.mirror);
        for archive in console::during("Writing", arguments.mirror.display(), add)? {
            console::print(format_args!("{}\n", archive.display()))?;
        }
    }
    Ok(Status::Success)
}

fn package<'a>(built: &'a Built, version: &'a str) -> Package<'a> {
    let mut package = Package::new(&built.provider.address, version, &built.binary);
    if let Some(fallback) = &built.fallback {
        package.add_program(IN_PACKAGE, fallback);
        for name in LICENCES {
            let licence = fallback.with_file_name(name);
            if licence.is_file() {
                let place = Path::new(IN_PACKAGE).with_file_name(name);
                package.add_text(&place.to_string_lossy(), &licence);
            }
        }
    }
    package
}

/// Terraform takes any one of the versions that differ only after a `+`, so there is none.
fn version(text: &str) -> Result<String, &'static str> {
    let number = "(0|[1-9][0-9]{0,17})";
    let form = format!(r"^{number}\.{number}\.{number}(-[0-9a-z]+([.-][0-9a-z]+)*)?$");
    let form = Regex::new(&form).expect("the pattern is valid");
    (form.is_match(text).then(|| text.to_owned())).ok_or("write it like 1.2.3 or 1.2.3-beta.1")
}
