//! `tfsmith diff`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::generate::DEFAULT_OUTPUT;
use super::inputs::{api_version, built_in, completions, folder, optional_file};
use super::{Status, console, revision};
use crate::definition::Version;
use crate::diagnostic::{Diagnostics, Severity, Sources};
use crate::diff::{self, Change, Report};
use crate::load::{self, Tree};
use crate::resolve::{self, MissingHooks};
use crate::write::Listing;
use crate::{embedded, ir};

const ACCEPTED_BREAKS: &str = "accepted-breaks.yaml";

/// Report what changed between two versions of the definitions, and what breaks users
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith diff main .
  tfsmith diff v1.2.0 . --format markdown
  tfsmith diff main:mmv1/products mmv1/products --format release-notes
  tfsmith diff old/products new/products --product pubsub")]
pub(super) struct Arguments {
    /// A project's folder, a folder of products, or a git revision such as `main` or `main:some/folder`
    old: String,

    /// The same, for the newer side
    new: String,

    /// A product, by its folder's name; repeat for several [default: all]
    #[arg(long = "product", value_name = "NAME")]
    products: Vec<String>,

    /// The overrides of each side that is a folder of products [default: the hooks in overrides]
    #[arg(long, value_name = "DIR", value_parser = folder())]
    overrides: Option<PathBuf>,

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
    /// The `release-note:` blocks that Magic Modules takes in a pull request
    ReleaseNotes,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let (old, new) = (
        side(&arguments.old, arguments)?,
        side(&arguments.new, arguments)?,
    );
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
    let written = output_of(&arguments.old);
    let compare = |version| -> Result<_> {
        let resolve = |name, side, known| {
            products(side, known, &arguments.products, version, &sources)
                .with_context(|| format!("cannot compare {name}"))
        };
        let (old, new) = rayon::join(
            || resolve(&arguments.old, &old, known_to_old),
            || resolve(&arguments.new, &new, known_to_new),
        );
        let mut old = old?;
        if let Some(written) = &written {
            drop_unserved_lists(&mut old, written);
        }
        Ok(diff::compare(&old, &new?))
    };
    let mut changes = compare(arguments.api_version)?;
    if matches!(arguments.format, Format::ReleaseNotes) && arguments.api_version != Version::Ga {
        diff::mark_beta_only(&mut changes, &compare(Version::Ga)?);
    }
    accept(&mut changes, arguments.accept.as_deref(), &sources)?;

    let report = Report {
        changes: &changes,
        sources: &sources,
    };
    match arguments.format {
        Format::Text => console::print(report.text())?,
        Format::Json => console::print_json(&report.json())?,
        Format::Markdown => console::print(report.markdown())?,
        Format::ReleaseNotes => console::print(report.release_notes())?,
    }
    Ok(Status::success_if(
        !changes.iter().any(Change::breaks_users),
    ))
}

/// A folder wins over a revision of the same name.
fn side(name: &str, arguments: &Arguments) -> Result<load::Inputs> {
    let folder = Path::new(name);
    let built_in = built_in("overrides", embedded::OVERRIDES);
    let overrides_at = |path: PathBuf| match path.is_dir() {
        true => Tree::Disk(path),
        false => built_in.clone(),
    };
    let (specs, own) = if folder.join("api-specs").is_dir() {
        let own = overrides_at(folder.join("overrides"));
        (Tree::Disk(folder.join("api-specs")), Some(own))
    } else if folder.is_dir() {
        (Tree::Disk(folder.to_owned()), None)
    } else {
        revision::trees(name)?
    };
    // A folder of products gets the hooks that `--specs` would give it.
    let apply_overrides = match &own {
        Some(own) => !own.is_same(&built_in),
        None => arguments.overrides.is_some(),
    };
    let given = || overrides_at(arguments.overrides.clone().unwrap_or("overrides".into()));
    Ok(load::Inputs {
        specs,
        completions: completions(own.is_none()),
        apply_overrides,
        overrides: own.unwrap_or_else(given),
        fallback_hooks: Some(built_in),
        products: Vec::new(),
        era: None,
    })
}

/// The record of a side's own output, if it has one that can be read.
fn output_of(name: &str) -> Option<Listing> {
    let (folder, path) = (
        Path::new(name),
        format!("{DEFAULT_OUTPUT}/{}", Listing::FILE),
    );
    let bytes = match folder.is_dir() {
        true => fs::read(folder.join(path)).ok(),
        false => revision::file(name, &path).ok(),
    };
    Listing::parse(&bytes?).ok()
}

/// Lists need no key, so older definitions give some that no user has had, and that cannot break.
fn drop_unserved_lists(products: &mut [ir::Product], written: &Listing) {
    for product in products {
        if (written.products.get(&product.name)).is_some_and(|own| own.predates_lists()) {
            (product.resources.iter_mut()).for_each(|own| own.list_resource = None);
        }
    }
}

/// Warnings are `check`'s business, and missing hooks do not stand in the way here.
fn products(
    side: &load::Inputs,
    known: &[String],
    wanted: &[String],
    api_version: Version,
    sources: &Sources,
) -> Result<Vec<ir::Product>> {
    let mut inputs = side.clone();
    inputs.products = Vec::from_iter(wanted.iter().filter(|name| known.contains(name)).cloned());
    if inputs.products.is_empty() && !wanted.is_empty() {
        return Ok(Vec::new());
    }
    let mut diagnostics = Diagnostics::default();
    let options = resolve::Options {
        api_version,
        missing_hooks: MissingHooks::Refuse,
        runtime: embedded::RUNTIME,
    };
    let products = resolve::resolve(&inputs, options, sources, &mut diagnostics);
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    console::report_or_stop(&diagnostics, sources)?;
    Ok(products)
}

fn accept(changes: &mut [Change], given: Option<&Path>, sources: &Sources) -> Result<()> {
    let Some(file) = optional_file(given, ACCEPTED_BREAKS, sources)? else {
        return Ok(());
    };
    let mut diagnostics = Diagnostics::default();
    diff::accept(changes, &file, &mut diagnostics);
    console::report_or_stop(&diagnostics, sources)
}
