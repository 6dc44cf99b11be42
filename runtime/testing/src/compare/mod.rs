//! The process behind `tfsmith compare`: a search for what two providers do differently.
//!
//! A *case* is a list of steps. Both providers take each step from the same point, on the same
//! mock, and all that they answer and send is compared.

mod accepted;
mod bench;
mod cases;
mod hcl;
mod judge;
mod play;
mod requests;
mod schemas;
mod search;
mod share;
mod shrink;
mod side;
mod step;
mod target;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use tfsmith_model::Case;
use tfsmith_model::comparison::{Order, Verdict};
use tfsmith_plugin::{Provider, Service};

/// Carries out the [`Order`] on this process's input, and prints a line with each [`Verdict`].
///
/// Values are drawn from the schemas of `provider`, as published ones lack the rules for them.
pub fn compare<C: Send + Sync + 'static>(provider: Provider<C>) -> ExitCode {
    match run(&Service::new(provider)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run<C: Send + Sync + 'static>(service: &Service<C>) -> Result<()> {
    let order: Order = serde_json::from_reader(io::stdin().lock())
        .context("the input is no order from this release of tfsmith")?;
    let sampled = |name: &str| {
        let schema = match name.strip_prefix(Case::DATA) {
            Some(name) => service.data_source_schema(name),
            None => service.resource_schema(name),
        };
        Some(schema?.attributes)
    };
    let report = |verdict: Verdict| {
        let line = serde_json::to_string(&verdict)?;
        Ok(writeln!(io::stdout(), "{line}")?)
    };
    search::run(&order, &sampled, &report)
}
