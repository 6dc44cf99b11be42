//! `tfsmith diff`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::inputs::{api_version, built_in};
use super::{Status, console, revision};
use crate::definition::Version;
use crate::diagnostic::{Diagnostics, Severity, Sources};
use crate::diff::{self, Change, Report};
use crate::load::{self, Tree};
use crate::resolve::{self, MissingHooks};
use crate::{embedded, ir, read};

const ACCEPTED_BREAKS: &str = "accepted-breaks.yaml";

/// Report what changed between two versions of the definitions, and what breaks users
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith diff main .
  tfsmith diff v1.2.0 . --format markdown
  tfsmith diff old/products new/products --product pubsub")]
pub(super) struct Arguments {
    /// A project's folder, a folder of products, or a git revision such as `main` or `main:some/folder`
    old: String,

    /// The same, for the newer side
    new: String,

    /// A product, by its folder's name; repeat for several [default: all]
    #[arg(long = "product", value_name = "NAME")]
    products: Vec<String>,

    /// The version of the API to compare
    #[arg(long, value_name = "VERSION", default_value = "ga", value_parser = api_version())]
    api_version: Version,

    /// A file of breaks to let through, each with its reason [default: accepted-breaks.yaml, if it exists]
    #[arg(long, value_name = "FILE")]
    accept: Option<PathBuf>,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let (old, new) = (side(&arguments.old)?, side(&arguments.new)?);
    let known =
        [&old, &new].map(|side| load::product_folders(&side.specs, &mut Diagnostics::default()));
    if let Some(unknown) = arguments
        .products
        .iter()
        .find(|name| !known.iter().any(|known| known.contains(name)))
    {
        let [_, known] = known;
        return Err(super::WrongCall(format!(
            "unknown product `{unknown}`; the products are {}",
            known.join(", ")
        ))
        .into());
    }
    let sources = Sources::default();
    let [known_to_old, known_to_new] = &known;
    let (old, new) = rayon::join(
        || {
            products(old, known_to_old, arguments, &sources)
                .with_context(|| format!("cannot compare {}", arguments.old))
        },
        || {
            products(new, known_to_new, arguments, &sources)
                .with_context(|| format!("cannot compare {}", arguments.new))
        },
    );
    let mut changes = diff::compare(&old?, &new?);
    accept(&mut changes, arguments.accept.as_deref(), &sources)?;

    let report = Report {
        changes: &changes,
        sources: &sources,
    };
    match arguments.format {
        Format::Text => console::print(report.text())?,
        Format::Json => console::print_json(&report.json())?,
        Format::Markdown => console::print(report.markdown())?,
    }
    Ok(Status::success_if(
        !changes.iter().any(Change::breaks_users),
    ))
}

/// A folder wins over a revision of the same name.
fn side(name: &str) -> Result<load::Inputs> {
    let folder = Path::new(name);
    let (specs, overrides) = if folder.join("api-specs").is_dir() {
        let overrides = Some(folder.join("overrides")).filter(|overrides| overrides.is_dir());
        (
            Tree::Disk(folder.join("api-specs")),
            overrides.map(Tree::Disk),
        )
    } else if folder.is_dir() {
        (Tree::Disk(folder.to_owned()), None)
    } else {
        revision::trees(name)?
    };
    let built_in = built_in("overrides", embedded::OVERRIDES);
    Ok(load::Inputs {
        specs,
        apply_overrides: overrides.is_some(),
        overrides: overrides.unwrap_or_else(|| built_in.clone()),
        fallback_hooks: Some(built_in),
        products: Vec::new(),
        era: None,
    })
}

/// Warnings and missing hooks are `check`'s business, and do not stand in the way here.
fn products(
    mut inputs: load::Inputs,
    known: &[String],
    arguments: &Arguments,
    sources: &Sources,
) -> Result<Vec<ir::Product>> {
    inputs.products = arguments
        .products
        .iter()
        .filter(|name| known.contains(name))
        .cloned()
        .collect();
    if inputs.products.is_empty() && !arguments.products.is_empty() {
        return Ok(Vec::new());
    }
    let mut diagnostics = Diagnostics::default();
    let loaded = load::load(&inputs, sources, &mut diagnostics);
    let options = resolve::Options {
        api_version: arguments.api_version,
        missing_hooks: MissingHooks::Refuse,
        runtime: embedded::RUNTIME,
    };
    let products = resolve::resolve(&loaded, &options, sources, &mut diagnostics);
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    console::report_or_stop(&diagnostics, sources)?;
    Ok(products)
}

fn accept(changes: &mut [Change], given: Option<&Path>, sources: &Sources) -> Result<()> {
    let Some(path) = given.or(Some(Path::new(ACCEPTED_BREAKS)).filter(|path| path.exists())) else {
        return Ok(());
    };
    let text = read::text(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut diagnostics = Diagnostics::default();
    diff::accept(
        changes,
        &sources.add(path.display().to_string(), text),
        &mut diagnostics,
    );
    console::report_or_stop(&diagnostics, sources)
}
