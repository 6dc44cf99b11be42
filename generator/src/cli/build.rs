//! `tfsmith build`.

use std::path::PathBuf;

use anyhow::Result;

use super::fallback::{self, Built, Place};
use super::generate::{Generated, Job};
use super::{Status, console, tuning};
use crate::resolve::MissingHooks;

/// Generate and compile, and print the path of each provider binary
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith build
  cp \"$(tfsmith build --release --product widgets)\" dist/
  tfsmith build --product cloudrun --fallback terraform-provider-google_v7.33.0")]
pub(super) struct Arguments {
    /// Build a small, optimized binary
    #[arg(long)]
    release: bool,

    #[command(flatten)]
    build: Build,
}

/// What to build.
#[derive(clap::Args)]
pub(super) struct Build {
    /// A provider binary that serves all that ours lacks; repeat for several providers
    ///
    /// A resource that lacks a hook is then left to it, unless --missing-hooks says otherwise.
    /// So is one with an unverified hook.
    #[arg(long = "fallback", value_name = "PATH", value_parser = fallback::parser())]
    fallbacks: Vec<PathBuf>,

    #[command(flatten)]
    job: Job,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let generated = arguments.build.generate()?;
    for built in (arguments.build).compile(&generated, arguments.release, Place::Installed)? {
        console::print(format_args!("{}\n", built.binary.display()))?;
    }
    Ok(Status::Success)
}

impl Build {
    pub(super) fn generate(&self) -> Result<Generated> {
        let mut job = self.job.clone();
        let policy = &mut job.inputs.missing_hooks;
        if !self.fallbacks.is_empty() && matches!(policy, None | Some(MissingHooks::Refuse)) {
            *policy = Some(MissingHooks::Defer);
        }
        job.generate()
    }

    /// Builds each provider that holds a chosen product, in name order, with its fallback.
    pub(super) fn compile(
        &self,
        generated: &Generated,
        release: bool,
        place: Place,
    ) -> Result<Vec<Built>> {
        let binaries = generated.providers().zip(generated.build(release)?);
        let mut built = Vec::from_iter(binaries.map(|(provider, binary)| Built {
            provider: provider.clone(),
            binary,
            fallback: None,
        }));
        for path in &self.fallbacks {
            fallback::attach(path, place, &mut built, &generated.products)?;
        }
        if !self.fallbacks.is_empty() {
            for plain in built.iter().filter(|own| own.fallback.is_none()) {
                fallback::report_none(&plain.provider, &generated.products);
            }
        }
        if release && tuning::applies() {
            let cargo = generated.cargo()?;
            let is_plain = |own: &&Built| own.fallback.is_none() && cargo.is_native(&own.binary);
            (built.iter().filter(is_plain))
                .try_for_each(|own| tuning::attach_schemas(&own.binary))?;
        }
        Ok(built)
    }
}
