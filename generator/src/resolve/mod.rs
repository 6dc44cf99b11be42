//! Definitions into the IR. Every check on what a definition means lives here.

mod api;
mod bodies;
mod cases;
mod completion;
mod context;
mod conventions;
mod data_source;
mod defaults;
mod exact;
mod examples;
mod field;
mod groups;
mod hooks;
mod iam;
mod id;
mod imports;
mod ineffective;
mod injected;
mod keys;
mod kinds;
mod layers;
mod library;
mod lifecycle;
mod limits;
mod listing;
mod literal;
pub(crate) mod live;
pub(crate) mod names;
mod parent;
pub(crate) mod patterns;
mod plain;
mod product;
mod program;
mod progress;
mod query;
mod resource;
mod scope;
mod slots;
mod spelling;
mod stateless;
#[cfg(test)]
pub(crate) mod tests;
mod twins;
mod update;
mod validation;
mod waiting;
mod wire;

use std::collections::HashMap;

use crate::definition::Version;
use crate::diagnostic::{Diagnostics, Sources};
use crate::ir;
use crate::load::{self, Checkout, LoadedProduct};
use layers::Layers;
use library::Runtime;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options<'a> {
    pub api_version: Version,
    pub missing_hooks: MissingHooks,
    /// The runtime's files, by their path below `runtime`.
    pub runtime: &'a [(&'a str, &'a str)],
}

/// What becomes of a resource that names a hook which is not written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MissingHooks {
    /// Stop, and print the signatures to write
    #[default]
    Fail,
    /// Leave the resource out
    Skip,
    /// Keep its schema, and refuse to plan or import it
    Refuse,
    /// The same, and say nothing yet, as a fallback may serve it
    #[value(skip)]
    Defer,
}

/// Resolves products one by one, on any thread.
pub(crate) struct Resolver<'a> {
    options: Options<'a>,
    runtime: Runtime,
}

/// A product, if it exists at the API version, and what is wrong with it alone.
pub(crate) struct Resolved(Option<ir::Product>, Diagnostics);

impl<'a> Resolver<'a> {
    pub fn new(options: Options<'a>, sources: &Sources, diagnostics: &mut Diagnostics) -> Self {
        let runtime = Runtime::new(options.runtime, sources, diagnostics);
        Self { options, runtime }
    }

    pub fn product(&self, loaded: &LoadedProduct) -> Resolved {
        let Self { options, runtime } = self;
        let (hooks, mut own) = (Layers::new(&loaded.hooks), Diagnostics::default());
        let mut product = product::resolve(loaded, options, runtime, &hooks, &mut own);
        if let (Some(product), Some(shipped)) = (&mut product, &loaded.completion) {
            completion::join(product, shipped, options, runtime, &hooks, &mut own);
        }
        Resolved(product, own)
    }
}

impl Resolved {
    /// The product, unless it has an error.
    pub fn sound(&mut self) -> Option<&mut ir::Product> {
        self.0.as_mut().filter(|_| !self.1.has_errors())
    }
}

/// The products, with the checks that span them. After an error they are fit only for reports.
pub(crate) fn gather(
    resolved: Vec<Resolved>,
    checkout: Option<&Checkout>,
    diagnostics: &mut Diagnostics,
) -> Vec<ir::Product> {
    let mut products = Vec::new();
    for Resolved(product, own) in resolved {
        products.extend(product);
        diagnostics.append(own);
    }
    check_type_names(&products, diagnostics);
    if let Some(checkout) = checkout {
        hooks::report_unverified(&products, checkout.root(), diagnostics);
    }
    products
}

/// Loads the products and resolves them.
pub(crate) fn resolve(
    inputs: &load::Inputs,
    options: Options,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<ir::Product> {
    let resolver = Resolver::new(options, sources, diagnostics);
    let resolve = |product, _| resolver.product(&product);
    let loaded = load::load_into(inputs, None, sources, diagnostics, resolve);
    gather(loaded.products, loaded.checkout.as_deref(), diagnostics)
}

fn check_type_names(products: &[ir::Product], diagnostics: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for (own, source) in products.iter().flat_map(ir::Product::data_sources) {
        let name = &source.type_name;
        if let Some(first) = seen.insert(name, own.span) {
            diagnostics
                .error(own.span, format!("two data sources have the type `{name}`"))
                .label(first, "the other one");
        }
    }
    let mut seen = HashMap::new();
    for own in products.iter().flat_map(|product| &product.stateless) {
        if let Some(first) = seen.insert(own.label(), own.span) {
            diagnostics
                .error(own.span, format!("two definitions make `{}`", own.label()))
                .label(first, "the other one");
        }
    }
    let mut seen = HashMap::new();
    for (name, span, _) in products.iter().flat_map(ir::Product::resource_types) {
        if let Some(first) = seen.insert(name, span) {
            diagnostics
                .error(span, format!("two resources have the type `{name}`"))
                .label(first, "the other one")
                .help("rename one, or give it a `legacy_name`");
        }
    }
}
