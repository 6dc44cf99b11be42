//! Folders of YAML into definitions in one vocabulary, with overrides merged and nothing derived.

mod advice;
mod checkout;
pub(crate) mod completion;
mod era;
mod folder;
mod hooks;
pub(crate) mod imported;
mod legacy;
mod overrides;
mod samples;
mod shapes;
mod specs;
mod strays;
#[cfg(test)]
mod tests;
mod tree;
mod unapplied;
mod upstream;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::definition::{Era, Product, Upstream};
use crate::diagnostic::{Diagnostics, Severity, Sources, Span};
pub(crate) use checkout::{Checkout, parse_lock};
use folder::Folder;
pub(crate) use hooks::{HookFiles, LoadedHooks};
use overrides::Repairs;
use samples::LoadedSample;
pub(crate) use strays::report_strays;
pub(crate) use tree::Tree;
pub(crate) use unapplied::report_unapplied;
pub(crate) use upstream::parse_upstream;

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// A folder of product folders.
    pub specs: Tree,
    pub overrides: Tree,
    /// Whether `terraform.yaml` in `overrides` applies. Hooks and `upstream.yaml` always do.
    pub apply_overrides: bool,
    /// The overrides that tfsmith ships. Their hooks, `upstream.yaml` and examples lie beneath those in `overrides`.
    pub fallback_hooks: Option<Tree>,
    /// Folders of products that may complete those in `specs`. The first that has one counts.
    pub completions: Vec<Tree>,
    /// Folder names. None means all.
    pub products: Vec<String>,
    /// Detected when absent.
    pub era: Option<Era>,
}

impl Inputs {
    /// The text of a file among the overrides that tfsmith ships.
    fn built_in(&self, path: &str) -> Option<String> {
        self.fallback_hooks.as_ref()?.text(path).ok()
    }

    fn overrides_are_built_in(&self) -> bool {
        (self.fallback_hooks.as_ref()).is_some_and(|built_in| built_in.is_same(&self.overrides))
    }
}

#[derive(Debug)]
pub(crate) struct Loaded<P = LoadedProduct> {
    pub checkout: Option<Arc<Checkout>>,
    /// By folder name. After an error they hold what could be read, so that checks can go on.
    pub products: Vec<P>,
    /// One for each of those.
    pub outlines: Vec<Outline>,
}

/// What is known when one product has been loaded.
pub(crate) struct Step {
    /// How many there are to load.
    pub products: usize,
    /// Whether this one was read without an error.
    pub is_sound: bool,
}

/// What stays known of a product once its definitions are gone.
#[derive(Debug)]
pub(crate) struct Outline {
    pub folder: String,
    is_imported: bool,
    /// The files that its resources name as their examples.
    examples: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct LoadedProduct {
    pub folder: String,
    pub era: Era,
    /// Whether `import` wrote its definitions.
    pub is_imported: bool,
    /// What its own files say, before overrides.
    pub written: Arc<Product>,
    /// What the API is: the same, with the override's repairs. The mock is built from this.
    pub api: Arc<Product>,
    /// What Terraform sees. An override that renames a field leaves the old name in `api_name`.
    pub merged: Arc<Product>,
    /// The built-in `upstream.yaml`, with the facts of the user's laid over it.
    pub upstream: Upstream,
    pub built_in_upstream: Upstream,
    pub hooks: LoadedHooks,
    /// The checkout of Magic Modules that its definitions come from, if they lie in one.
    pub checkout: Option<Arc<Checkout>>,
    /// The text of `examples/<name>.tf` by name.
    pub examples: BTreeMap<String, String>,
    /// What Magic Modules' templates give for each resource's page, by the resource's name.
    pub samples: BTreeMap<String, Vec<LoadedSample>>,
    /// The shipped definitions that join it. They share its hooks.
    pub completion: Option<Box<LoadedProduct>>,
}

pub(crate) fn load(inputs: &Inputs, sources: &Sources, diagnostics: &mut Diagnostics) -> Loaded {
    load_into(inputs, None, sources, diagnostics, |product, _| product)
}

/// The same, keeping only what `digest` makes of each product, so that memory never holds all
/// definitions. It takes a checkout for the `release` of that label, whichever it resembles.
pub(crate) fn load_into<P: Send>(
    inputs: &Inputs,
    release: Option<&str>,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
    digest: impl Fn(LoadedProduct, Step) -> P + Sync,
) -> Loaded<P> {
    let own = (!inputs.overrides_are_built_in()).then_some(&inputs.overrides);
    let overrides = [own, inputs.fallback_hooks.as_ref()];
    let checkout = Checkout::open(&inputs.specs, overrides, release, sources, diagnostics);
    let checkout = checkout.map(Arc::new);
    let known = open_products(&inputs.specs, sources, diagnostics);
    let era = inputs.era.unwrap_or_else(|| era::detect(&known));
    let chosen = choose(&known, inputs, diagnostics);
    let size = |specs: &&Folder| specs.listing.files.len();
    let products = in_parallel(&chosen, size, diagnostics, |specs, diagnostics| {
        let product = load_product(specs, inputs, era, checkout.as_ref(), sources, diagnostics)?;
        let step = Step {
            products: chosen.len(),
            is_sound: !diagnostics.has_errors(),
        };
        Some((Outline::of(&product), digest(product, step)))
    });
    let (outlines, products) = products.into_iter().flatten().unzip();
    Loaded {
        checkout,
        products,
        outlines,
    }
}

impl Outline {
    fn of(product: &LoadedProduct) -> Self {
        let both = [product].into_iter().chain(product.completion.as_deref());
        let examples = (both.flat_map(|own| &own.merged.resources)).flat_map(|own| &own.examples);
        Self {
            folder: product.folder.clone(),
            is_imported: product.is_imported,
            examples: examples.map(|own| format!("{}.tf", own.name)).collect(),
        }
    }
}

/// The names of the folders that hold a product, sorted.
pub(crate) fn product_folders(specs: &Tree, diagnostics: &mut Diagnostics) -> Vec<String> {
    let sources = Sources::default();
    open_products(specs, &sources, diagnostics)
        .into_iter()
        .map(|folder| folder.path)
        .collect()
}

fn open_products<'a>(
    specs: &'a Tree,
    sources: &'a Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<Folder<'a>> {
    let root = Folder::open(specs, "", sources, diagnostics);
    let folders = root
        .listing
        .folders
        .iter()
        .map(|name| Folder::open(specs, name, sources, diagnostics));
    folders.filter(specs::holds_product).collect()
}

fn choose<'a>(
    all: &'a [Folder],
    inputs: &Inputs,
    diagnostics: &mut Diagnostics,
) -> Vec<&'a Folder<'a>> {
    let known: Vec<_> = all.iter().map(|folder| folder.path.clone()).collect();
    if known.is_empty() {
        diagnostics
            .error(
                Span::default(),
                format!("there are no products in {}", inputs.specs.display("")),
            )
            .help("it must hold one folder for each product, with a product.yaml in it");
        return Vec::new();
    }
    for name in inputs.products.iter().filter(|name| !known.contains(name)) {
        diagnostics
            .error(Span::default(), format!("unknown product `{name}`"))
            .suggest(name, &known)
            .help(format!("the products are {}", known.join(", ")));
    }
    let wanted =
        |folder: &&Folder| inputs.products.is_empty() || inputs.products.contains(&folder.path);
    all.iter().filter(wanted).collect()
}

fn load_product(
    specs: &Folder,
    inputs: &Inputs,
    era: Era,
    checkout: Option<&Arc<Checkout>>,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Option<LoadedProduct> {
    let name = &specs.path;
    let folder = Folder::open(&inputs.overrides, name, sources, diagnostics);
    let override_file = advice::override_file(inputs, &folder);
    let mut definition = specs::load(specs, era, &override_file, diagnostics)?;
    // What ships under a product's name, and any `upstream.yaml`, is about other definitions than imported ones.
    let is_imported = specs
        .peek("product.yaml")
        .is_some_and(|text| imported::is_imported(&text));
    let is_completed =
        !is_imported && era >= completion::ERA && definition.merged.takes_built_ins(name);
    let mut completion = is_completed
        .then(|| {
            completion::load(
                name,
                &definition.merged,
                inputs,
                &override_file,
                sources,
                diagnostics,
            )
        })
        .flatten();
    if inputs.apply_overrides && !(is_imported && inputs.overrides_are_built_in()) {
        let repairs = match is_imported {
            true => Repairs::All,
            false => Repairs::Additions,
        };
        definition.lacks_override &= !folder.has_yaml("terraform");
        if let Some(mut file) = specs::Override::read(&folder, diagnostics) {
            if let Some(completion) = &mut completion {
                completion::take_override(&mut file, &definition, completion, diagnostics);
            }
            definition.apply(file, Some(repairs), diagnostics);
        }
    }
    if definition.lacks_override {
        let severity = if inputs.products.is_empty() {
            Severity::Warning
        } else {
            Severity::Error
        };
        diagnostics
            .report(
                severity,
                definition.api.name.span,
                format!("the product `{name}` yields nothing"),
            )
            .help("an api.yaml needs a terraform.yaml beside it, even an empty one");
        return None;
    }
    let built_in = (inputs.fallback_hooks.as_ref())
        .filter(|_| !is_imported && definition.merged.takes_built_ins(name))
        .map(|tree| Folder::open(tree, name, sources, diagnostics));
    let checkout = checkout.filter(|_| !is_imported);
    let lineage = checkout.map_or_else(Vec::new, |checkout| checkout.lineage());
    let upstreams = match is_imported {
        true => Default::default(),
        false => upstream::load(
            &folder,
            built_in.as_ref(),
            &definition,
            &lineage,
            diagnostics,
        ),
    };
    let hooks = LoadedHooks {
        own: match inputs.overrides_are_built_in() {
            true => HookFiles::new(),
            false => hooks::files(&folder, diagnostics),
        },
        built_in: (built_in.iter())
            .flat_map(|folder| hooks::files(folder, diagnostics))
            .collect(),
        own_upstream: upstreams.own,
    };
    let examples = (built_in.iter().chain([&folder]))
        .flat_map(|folder| examples(&folder.subfolder("examples", diagnostics), diagnostics))
        .collect();
    let mut product = LoadedProduct {
        folder: name.to_owned(),
        era,
        is_imported,
        samples: samples::load(&inputs.specs, name, &definition.merged, era, diagnostics),
        written: definition.written,
        api: definition.api,
        merged: definition.merged,
        upstream: upstreams.merged,
        built_in_upstream: upstreams.built_in,
        hooks,
        checkout: checkout.cloned(),
        examples,
        completion: None,
    };
    product.completion = completion.map(|own| {
        Box::new(LoadedProduct {
            era: completion::ERA,
            written: own.written,
            api: own.api,
            merged: own.merged,
            checkout: None,
            samples: BTreeMap::new(),
            ..product.clone()
        })
    });
    Some(product)
}

fn examples(folder: &Folder, diagnostics: &mut Diagnostics) -> BTreeMap<String, String> {
    let example = |file: &String| {
        let name = file.strip_suffix(".tf")?;
        Some((
            name.to_owned(),
            folder.source(file, diagnostics)?.text.clone(),
        ))
    };
    folder.listing.files.iter().filter_map(example).collect()
}

/// Results and diagnostics keep the order of `items`, whichever thread finishes first. The largest
/// start first, so that no thread ends alone, and the memory that they free serves the rest.
fn in_parallel<I: Sync, T: Send>(
    items: &[I],
    size: impl Fn(&I) -> usize,
    diagnostics: &mut Diagnostics,
    task: impl Fn(&I, &mut Diagnostics) -> T + Sync,
) -> Vec<T> {
    let mut queue = Vec::from_iter(items.iter().enumerate());
    queue.sort_by_key(|(_, item)| Reverse(size(item)));
    let run = |(place, item)| {
        let mut found = Diagnostics::default();
        (place, task(item, &mut found), found)
    };
    let mut done: Vec<_> = queue.into_par_iter().map(run).collect();
    done.sort_by_key(|(place, ..)| *place);
    let result = |(_, result, found)| {
        diagnostics.append(found);
        result
    };
    done.into_iter().map(result).collect()
}
