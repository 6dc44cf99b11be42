//! `tfsmith test`.

use std::ffi::OsString;

use anyhow::Result;

use super::generate::Job;
use super::{Status, live};
use crate::emit;

/// Generate, compile, and run the generated tests against a mock API or the real one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith test --product widgets
  tfsmith test --specs my-specs --out my-output -- lifecycle --nocapture
  ACME_ENDPOINT=https://staging.example.com/v1 ACME_TOKEN=... tfsmith test --live")]
pub(super) struct Arguments {
    /// Passed on to each test program, such as a part of a test's name
    #[arg(last = true, value_name = "TEST_ARGUMENTS", conflicts_with = "live")]
    rest: Vec<OsString>,

    #[command(flatten)]
    job: Job,

    #[command(flatten)]
    live: live::Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let generated = arguments.job.generate()?;
    if arguments.live.live {
        return live::run(&arguments.live, &generated);
    }
    let products = generated.products.iter();
    let packages: Vec<_> = products
        .map(|product| emit::product_package(&product.name))
        .collect();
    Ok(Status::success_if(
        generated.cargo()?.test(&packages, &arguments.rest)?,
    ))
}
