//! `--fallback`: has a built provider write a copy of itself with another binary behind it.
//!
//! The generated source is thus the same with and without one, and a new one needs no compiling.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Deserialize;
use tempfile::NamedTempFile;

use super::{WrongCall, console};
use crate::{emit, ir};

/// How many of a type's gaps are named.
const GAPS_SHOWN: usize = 3;

/// A provider's binary.
pub(super) struct Built {
    pub provider: ir::Provider,
    pub binary: PathBuf,
    pub fallback: Option<PathBuf>,
}

/// Where a provider looks for its fallback.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Where it is now.
    Installed,
    /// At [`IN_PACKAGE`] from its own folder.
    Packed,
}

/// Terraform takes any file named like a provider for the one to run, but looks into no folder.
pub(super) const IN_PACKAGE: &str = "fallback/provider";

/// What the provider prints, as `tfsmith_protocol`'s `fallback::join` describes it.
#[derive(Deserialize)]
struct Report {
    own: usize,
    passed: usize,
    yielded: BTreeMap<String, Vec<String>>,
    refused: BTreeMap<String, Vec<String>>,
    ahead: Vec<String>,
    foreign_settings: Vec<String>,
}

pub(super) fn parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match fs::canonicalize(path) {
        Ok(path) if path.is_dir() => Err("it is a folder; name the provider's binary".to_owned()),
        found => found.map_err(|error| error.to_string()),
    })
}

/// Puts a fallback behind the provider whose name its types have.
pub(super) fn attach(
    fallback: &Path,
    place: Place,
    providers: &mut [Built],
    products: &[ir::Product],
) -> Result<()> {
    let doubts = list_doubts(products).context("cannot write a temporary file")?;
    let cannot = || format!("{} cannot be a fallback", fallback.display());
    for built in providers.iter_mut().filter(|own| own.fallback.is_none()) {
        let folder = built.binary.with_file_name(match place {
            Place::Installed => "with-fallback",
            Place::Packed => "for-package",
        });
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let copy = folder.join(emit::provider_package(&built.provider.name));
        let mut order = Command::new(&built.binary);
        order.arg("--attach-fallback").args([fallback, &copy]);
        order.args((place == Place::Packed).then_some(IN_PACKAGE));
        order.env("TFSMITH_DOUBTS", doubts.path());
        let output = console::during("Joining", fallback.display(), || order.output())
            .with_context(|| format!("cannot run {}", built.binary.display()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{}: {}",
            cannot(),
            complaint.trim()
        );

        let report: Option<Report> = serde_json::from_slice(&output.stdout).with_context(cannot)?;
        if let Some(report) = report {
            report.print(&built.provider.name);
            (built.binary, built.fallback) = (copy, Some(fallback.to_owned()));
            return Ok(());
        }
    }
    let names = providers
        .iter()
        .map(|own| format!("`{}`", own.provider.name));
    bail!(WrongCall(format!(
        "{}: its types are of another provider than {}, or that one has a fallback already",
        cannot(),
        Vec::from_iter(names).join(" and "),
    )))
}

/// The doubts about each type, as JSON. Generated source does not hold them, since it would then
/// change with every review.
fn list_doubts(products: &[ir::Product]) -> Result<NamedTempFile> {
    let types = BTreeMap::from_iter(products.iter().flat_map(ir::Product::doubts));
    let file = NamedTempFile::new()?;
    fs::write(&file, serde_json::to_vec(&types)?)?;
    Ok(file)
}

/// Tells of the types that lack hooks in a provider for which no fallback was given.
pub(super) fn report_none(provider: &ir::Provider, products: &[ir::Product]) {
    let own = products.iter().filter(|own| own.provider == *provider);
    for (name, _, hooks) in own.flat_map(ir::Product::resource_types) {
        if !hooks.is_empty() {
            let gaps = Vec::from_iter(hooks.iter().map(|hook| format!("lacks the hook `{hook}`")));
            warn_of_refusal(name, &gaps);
        }
    }
}

impl Report {
    fn print(&self, provider: &str) {
        for (name, gaps) in &self.yielded {
            console::warning(format_args!(
                "{name} goes to the fallback, as ours {}",
                listed(gaps)
            ));
        }
        for (name, gaps) in &self.refused {
            warn_of_refusal(name, gaps);
        }
        for name in &self.ahead {
            console::warning(format_args!(
                "{name} has a later schema version than the fallback's, which alone cannot read the state that ours writes"
            ));
        }
        // A platform reads these for its hooks, whether or not it has the product.
        let settings = self.foreign_settings.iter();
        for name in settings.filter(|name| !name.ends_with("_endpoint")) {
            console::warning(format_args!(
                "the setting `{name}` holds only for the fallback's types"
            ));
        }
        console::status(
            "Joined",
            format_args!(
                "`{provider}`: of its resources and data sources, {} are ours and {} the fallback's",
                self.own, self.passed
            ),
        );
    }
}

fn warn_of_refusal(name: &str, gaps: &[String]) {
    console::warning(format_args!(
        "{name} is refused in plans, as no fallback has it and ours {}",
        listed(gaps)
    ));
}

fn listed(gaps: &[String]) -> String {
    match gaps.split_at_checked(GAPS_SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => gaps.join(", "),
    }
}
