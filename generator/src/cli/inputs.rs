//! The flags that choose what to compile, and the stages that turn it into the IR.

use std::collections::HashSet;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use super::{WrongCall, checkout, console};
use crate::definition::{Era, Version};
use crate::diagnostic::{Diagnostics, Source, Sources, abridged};
use crate::emit::Templates;
use crate::load::{self, Checkout, Tree};
use crate::resolve::{self, MissingHooks};
use crate::{embedded, ir, read};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Inputs")]
pub(super) struct Inputs {
    /// A product, by its folder's name; repeat for several [default: all]
    #[arg(long = "product", value_name = "NAME")]
    pub products: Vec<String>,

    /// A folder of product folders [default: api-specs, or else the built-in products]
    #[arg(long, value_name = "DIR", value_parser = folder())]
    pub specs: Option<PathBuf>,

    /// A folder of overrides, hooks and examples [default: overrides, or else the built-in ones]
    ///
    /// With --specs and without this flag, no overrides/*/terraform.yaml applies; hooks still do.
    #[arg(long, value_name = "DIR", value_parser = folder())]
    pub overrides: Option<PathBuf>,

    /// A folder of templates, each of which replaces the built-in one at the same path
    #[arg(long, value_name = "DIR", value_parser = folder())]
    pub templates: Option<PathBuf>,

    /// The version of the API to generate for
    #[arg(long, value_name = "VERSION", default_value = "ga", value_parser = api_version())]
    pub api_version: Version,

    /// What to do with a resource that names a hook which is not written [default: fail]
    #[arg(long, value_name = "ACTION")]
    pub missing_hooks: Option<MissingHooks>,

    /// The release of the Google provider whose rules the definitions follow [default: detected]
    #[arg(long)]
    pub era: Option<Era>,

    /// Show every warning about Magic Modules' own files, where they would be summarised
    #[arg(long)]
    pub all_warnings: bool,
}

/// The IR as far as it could be made, and what is wrong with the input.
pub(super) struct Compiled {
    pub products: Vec<ir::Product>,
    pub checkout: Option<Arc<Checkout>>,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

impl Inputs {
    /// The IR. Diagnostics go to stderr, and any mistake is an error.
    pub(super) fn products(&self) -> Result<Vec<ir::Product>> {
        Ok(self.products_through("Reading", |_| ())?.0)
    }

    /// The same, with what `visit` gives for each product, which it gets as soon as that is resolved.
    pub(super) fn products_through<T: Send>(
        &self,
        verb: &'static str,
        visit: impl Fn(&mut ir::Product) -> T + Sync,
    ) -> Result<(Vec<ir::Product>, Vec<T>)> {
        let (compiled, results) = self.compile_with(None, verb, visit)?;
        let brief = self.abridge(&compiled);
        let diagnostics = brief.as_ref().unwrap_or(&compiled.diagnostics);
        console::report_or_stop(diagnostics, &compiled.sources)?;
        Ok((compiled.products, results))
    }

    /// What to show a person in place of all diagnostics, where the definitions are Magic Modules'.
    pub(super) fn abridge(&self, compiled: &Compiled) -> Option<Diagnostics> {
        let specs = self.specs.as_deref().filter(|_| !self.all_warnings)?;
        let is_upstream = compiled.checkout.is_some()
            || checkout::absolute(specs).is_ok_and(|specs| specs.ends_with("products"));
        is_upstream.then(|| abridged(&compiled.diagnostics, specs, &compiled.sources))
    }

    pub(super) fn compile(&self) -> Result<Compiled> {
        self.compile_as(None)
    }

    /// The same, taking a checkout of Magic Modules for the release of that label.
    pub(super) fn compile_as(&self, release: Option<&str>) -> Result<Compiled> {
        Ok(self.compile_with(release, "Checking", |_| ())?.0)
    }

    /// `visit` gets each product in which there is no error. `verb` names the progress.
    fn compile_with<T: Send>(
        &self,
        release: Option<&str>,
        verb: &'static str,
        visit: impl Fn(&mut ir::Product) -> T + Sync,
    ) -> Result<(Compiled, Vec<T>)> {
        let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let inputs = load::Inputs {
            specs: tree(self.specs.as_deref(), "api-specs", embedded::SPECS),
            overrides: tree(self.overrides.as_deref(), "overrides", embedded::OVERRIDES),
            apply_overrides: self.specs.is_none() || self.overrides.is_some(),
            fallback_hooks: Some(built_in("overrides", embedded::OVERRIDES)),
            completions: completions(self.specs.is_some()),
            products: self.products.clone(),
            era: self.era,
        };
        let options = resolve::Options {
            api_version: self.api_version,
            missing_hooks: self.missing_hooks.unwrap_or_default(),
            runtime: embedded::RUNTIME,
        };
        let resolver = resolve::Resolver::new(options, &sources, &mut diagnostics);
        let progress = console::progress(verb, 0);
        let resolve = |product, step: load::Step| {
            progress.set_length(step.products as u64);
            let mut resolved = resolver.product(&product);
            drop(product);
            let result = resolved.sound().filter(|_| step.is_sound).map(&visit);
            progress.inc(1);
            (resolved, result)
        };
        let loaded = load::load_into(&inputs, release, &sources, &mut diagnostics, resolve);
        drop(progress);
        load::report_strays(&inputs, &loaded.outlines, &mut diagnostics);
        if self.overrides.is_none() {
            for place in self.places_for_overrides()? {
                load::report_unapplied(
                    &Tree::Disk(place),
                    &inputs,
                    &loaded.outlines,
                    &mut diagnostics,
                );
            }
        }
        // The loader has worded it, but a name that is no product's is a fault of the call.
        let is_loaded = |name: &String| {
            loaded
                .outlines
                .iter()
                .any(|product| product.folder == *name)
        };
        if !self.products.iter().all(is_loaded) {
            let known = load::product_folders(&inputs.specs, &mut Diagnostics::default());
            if !self.products.iter().all(|name| known.contains(name)) {
                console::report(diagnostics.render(&sources, true));
                return Err(WrongCall("--product must name a product's folder".to_owned()).into());
            }
        }
        let (resolved, results): (Vec<_>, Vec<_>) = loaded.products.into_iter().unzip();
        let compiled = Compiled {
            products: resolve::gather(resolved, loaded.checkout.as_deref(), &mut diagnostics),
            checkout: loaded.checkout,
            sources,
            diagnostics,
        };
        Ok((compiled, results.into_iter().flatten().collect()))
    }

    /// Where a folder of overrides may have been put: here, beside the definitions, or among them.
    fn places_for_overrides(&self) -> Result<Vec<PathBuf>> {
        let specs = self.specs.as_deref().unwrap_or(Path::new("api-specs"));
        let (mut places, mut seen) = (Vec::new(), HashSet::new());
        for place in iter::once(Path::new("")).chain(specs.ancestors().take(2)) {
            if seen.insert(checkout::absolute(&Path::new(".").join(place))?) {
                places.push(place.to_owned());
            }
        }
        Ok(places)
    }

    pub(super) fn load_templates(&self) -> Result<Templates> {
        Templates::new(self.templates.as_deref())
    }
}

fn tree(given: Option<&Path>, default: &str, copy: embedded::Folder) -> Tree {
    match given {
        Some(folder) => Tree::Disk(folder.to_owned()),
        None if Path::new(default).is_dir() => Tree::Disk(default.into()),
        None => built_in(default, copy),
    }
}

/// Where the definitions are that join those of `--specs`. A clone's own come before the built-in ones.
pub(super) fn completions(has_specs: bool) -> Vec<Tree> {
    let own = Path::new("api-specs");
    let own = own.is_dir().then(|| Tree::Disk(own.to_owned()));
    let all = own
        .into_iter()
        .chain([built_in("api-specs", embedded::SPECS)]);
    all.filter(|_| has_specs).collect()
}

pub(super) fn built_in(name: &str, folder: embedded::Folder) -> Tree {
    Tree::memory(format!("<built in>/{name}"), folder.iter().copied())
}

pub(super) fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.is_dir() {
            Ok(path)
        } else {
            Err("there is no such folder")
        }
    })
}

pub(super) fn api_version() -> impl TypedValueParser<Value = Version> {
    PossibleValuesParser::new(["ga", "beta"]).map(|word| {
        if word == "ga" {
            Version::Ga
        } else {
            Version::Beta
        }
    })
}

/// The file that a flag names or else, if it exists, the usual one.
pub(super) fn optional_file(
    given: Option<&Path>,
    usual: &str,
    sources: &Sources,
) -> Result<Option<Arc<Source>>> {
    let Some(path) = given.or(Some(Path::new(usual)).filter(|path| path.exists())) else {
        return Ok(None);
    };
    let text = read::text(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Some(sources.add(path.display().to_string(), text)))
}
