//! `tfsmith build`.

use anyhow::Result;

use super::generate::Job;
use super::{Status, console};

/// Generate and compile, and print the path of each provider binary
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith build
  cp \"$(tfsmith build --release --product widgets)\" dist/")]
pub(super) struct Arguments {
    /// Build a small, optimized binary
    #[arg(long)]
    release: bool,

    #[command(flatten)]
    job: Job,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    for binary in arguments.job.generate()?.build(arguments.release)? {
        console::print(format_args!("{}\n", binary.display()))?;
    }
    Ok(Status::Success)
}
