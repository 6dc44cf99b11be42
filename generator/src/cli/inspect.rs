//! `tfsmith inspect`.

use anyhow::Result;

use super::inputs::Inputs;
use super::{Status, console};

/// Print what the definitions resolve to, with every derived name, flag and URL
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith inspect --product widgets
  tfsmith inspect --format json | jq '.[].resources[].lifecycle.id'")]
pub(super) struct Arguments {
    /// The form of the output
    #[arg(long, default_value = "yaml")]
    format: Format,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Yaml,
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let products = arguments.inputs.products()?;
    match arguments.format {
        Format::Yaml => console::print_yaml(&products)?,
        Format::Json => console::print_json(&products)?,
    }
    Ok(Status::Success)
}
