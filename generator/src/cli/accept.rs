//! `tfsmith accept`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::console::{self, count};
use super::inputs::{Compiled, Inputs};
use super::{Status, WrongCall};
use crate::definition::{LOCK_FILE, Lock};
use crate::diagnostic::{Diagnostics, Severity, Sources, nearest};
use crate::ir::{Review, Verdict};
use crate::resolve::MissingHooks;
use crate::{load, read, yaml};

/// The release of a checkout that resembles none that was accepted.
const FIRST_RELEASE: &str = "first";
const HEADER: &str =
    "# The sources that hooks were reviewed against. `tfsmith accept` writes this file.\n";

/// Record that hooks were reviewed against the checkout of Magic Modules that --specs lies in
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tfsmith accept --specs magic-modules/mmv1/products --product widgets
  tfsmith accept --specs magic-modules/mmv1/products --release 8.0.0 encoders/widget")]
pub(super) struct Arguments {
    /// A hook as `check` names it, or a source file [default: all that the products bind]
    #[arg(value_name = "HOOK")]
    hooks: Vec<String>,

    /// The checkout's release, as `releases` in upstream.yaml names it [default: detected]
    #[arg(long, value_name = "LABEL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    release: Option<String>,

    /// Write nothing; print each hook to review, with its files that differ, and exit with 1 if there is one
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    inputs: Inputs,
}

/// The hooks to record, by the folder of their lock. That of the shared hooks is `""`.
type Chosen<'a> = BTreeMap<&'a str, Vec<&'a Review>>;

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let inputs = Inputs {
        missing_hooks: Some(MissingHooks::Defer),
        ..arguments.inputs.clone()
    };
    let Compiled {
        products,
        checkout,
        sources,
        mut diagnostics,
    } = inputs.compile_as(arguments.release.as_deref())?;
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    console::report_or_stop(&diagnostics, &sources)?;
    let Some(checkout) = checkout else {
        bail!(WrongCall(
            "the definitions lie in no checkout of Magic Modules; name its mmv1/products with --specs".to_owned()
        ));
    };
    let release = checkout.release.as_deref().unwrap_or(FIRST_RELEASE);

    let mut chosen = Chosen::new();
    for product in &products {
        for review in &product.reviews {
            let folder = if review.is_shared { "" } else { &product.name };
            chosen.entry(folder).or_default().push(review);
        }
    }
    arguments.narrow(&mut chosen, checkout.root())?;
    let is_complete = warn_of_lost_sources(&chosen, checkout.root());
    for reviews in chosen.values_mut() {
        reviews.retain(|review| match &review.verdict {
            Verdict::Accepted(known) if known.is_empty() => true,
            Verdict::Accepted(known) => {
                checkout.is_named && !known.iter().any(|own| own == release)
            }
            Verdict::Changed { .. } | Verdict::Unknown => true,
            Verdict::Gone(_) => false,
        });
    }
    chosen.retain(|_, reviews| !reviews.is_empty());

    let lines = listing(&chosen);
    console::print(String::from_iter(lines.iter().map(String::as_str)))?;
    let summary = format!("{} for the release {release}", count(lines.len(), "source"));
    if arguments.dry_run {
        console::status("Found", format_args!("{summary}; nothing was written"));
    } else {
        let overrides = inputs.overrides.as_deref();
        let overrides = overrides.unwrap_or(Path::new("overrides"));
        record(overrides, chosen, release, checkout.new_base.as_deref())?;
        console::status(
            "Accepted",
            format_args!("{summary} in {}", overrides.display()),
        );
    }
    Ok(Status::success_if(
        is_complete && (lines.is_empty() || !arguments.dry_run),
    ))
}

impl Arguments {
    /// Keeps the hooks that were named.
    fn narrow(&self, chosen: &mut Chosen, root: &Path) -> Result<()> {
        let names = |name: &String, review: &Review| {
            let is_file = |file: &String| name == file || Path::new(name) == root.join(file);
            *name == review.key || review.source.keys().any(is_file)
        };
        for name in &self.hooks {
            let mut all = chosen.values().flatten();
            let keys = all.clone().map(|review| &review.key);
            if !all.any(|review| names(name, review)) {
                let hint = nearest(name, keys).map(|key| format!("; did you mean `{key}`?"));
                bail!(WrongCall(format!(
                    "`{name}` is no hook that is written and has a source in these products{}",
                    hint.unwrap_or_default()
                )));
            }
        }
        for reviews in chosen.values_mut().filter(|_| !self.hooks.is_empty()) {
            reviews.retain(|review| self.hooks.iter().any(|name| names(name, review)));
        }
        Ok(())
    }
}

/// Tells whether every source is there.
fn warn_of_lost_sources(chosen: &Chosen, root: &Path) -> bool {
    let mut lost = BTreeSet::new();
    for Review { key, verdict, .. } in chosen.values().flatten() {
        if let Verdict::Gone(file) = verdict
            && lost.insert(key)
        {
            console::warning(format_args!(
                "`{key}` cannot be accepted, as {} is missing",
                root.join(file).display()
            ));
        }
    }
    lost.is_empty()
}

/// Each unverified hook, with the files that a review must read below it.
fn listing(chosen: &Chosen) -> BTreeSet<String> {
    let entry = |folder: &str, review: &Review| {
        let (state, files) = match &review.verdict {
            Verdict::Changed { release, files } => {
                (format!("differs from {release}"), files.clone())
            }
            Verdict::Unknown => ("new".to_owned(), review.source.keys().cloned().collect()),
            _ => return None,
        };
        let files = String::from_iter(files.iter().map(|file| format!("    {file}\n")));
        let folder = if folder.is_empty() {
            "(shared)"
        } else {
            folder
        };
        Some(format!("{folder} {}: {state}\n{files}", review.key))
    };
    (chosen.iter())
        .flat_map(|(folder, reviews)| reviews.iter().filter_map(|review| entry(folder, review)))
        .collect()
}

fn record(overrides: &Path, mut chosen: Chosen, release: &str, base: Option<&str>) -> Result<()> {
    if chosen.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(overrides)
        .with_context(|| format!("cannot make {}", overrides.display()))?;
    // Runs for different products share a lock file. Where a folder cannot be locked, they go without.
    let _turn = File::open(overrides).and_then(|folder| folder.lock().map(|()| folder));
    if base.is_some() {
        chosen.entry("").or_default();
    }
    for (folder, reviews) in chosen {
        let path = overrides.join(folder).join(LOCK_FILE);
        let mut lock = read_lock(&path)?;
        if let Some(base) = base.filter(|_| folder.is_empty()) {
            lock.follows.insert(release.to_owned(), base.to_owned());
        }
        for review in reviews {
            lock.accept(&review.key, &review.source, release);
        }
        lock.hooks.sort_keys();
        write_lock(&path, &lock).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn read_lock(path: &Path) -> Result<Lock> {
    let text = match read::text(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Lock::default()),
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let lock = load::parse_lock(
        &sources.add(path.display().to_string(), text),
        &mut diagnostics,
    );
    console::report_or_stop(&diagnostics, &sources)?;
    Ok(lock)
}

/// A reader sees the old file or the new one, and never a part.
fn write_lock(path: &Path, lock: &Lock) -> Result<()> {
    let draft = path.with_file_name(format!(".{LOCK_FILE}.tmp"));
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(&draft, HEADER.to_owned() + &yaml::to_string(lock)?)?;
    Ok(fs::rename(draft, path)?)
}
