//! Joins the shipped definitions to a product of Magic Modules, whose own types come first.

use std::collections::HashSet;
use std::sync::Arc;

use super::layers::Layers;
use super::library::Runtime;
use super::names::snake_case;
use super::{Options, product};
use crate::definition::{self as def, DataSource};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::ir;
use crate::load::LoadedProduct;

pub(super) fn join(
    upstream: &mut ir::Product,
    shipped: &LoadedProduct,
    options: &Options,
    runtime: &Runtime,
    hooks: &Layers,
    diagnostics: &mut Diagnostics,
) {
    let prefix = product::type_prefix(
        &shipped.merged,
        &upstream.provider,
        &upstream.service_name,
        diagnostics,
    );
    let taken = Taken::of(upstream);
    let mut shipped = shipped.clone();
    let api = Arc::make_mut(&mut shipped.api).resources.iter_mut();
    for (api, merged) in api.zip(&mut Arc::make_mut(&mut shipped.merged).resources) {
        let type_name = match &merged.legacy_name {
            Some(name) => name.value.clone(),
            None => format!("{prefix}_{}", snake_case(&merged.name)),
        };
        taken.give_way(merged, &type_name);
        (api.exclude, api.exclude_resource) = (merged.exclude, merged.exclude_resource);
        api.name.clone_from(&merged.name);
    }
    if let Some(own) = product::resolve(&shipped, options, runtime, hooks, diagnostics) {
        absorb(upstream, own);
    }
}

/// The names that upstream's definitions use.
struct Taken<'a> {
    resources: HashSet<&'a str>,
    data_sources: HashSet<&'a str>,
    definitions: HashSet<&'a str>,
}

impl<'a> Taken<'a> {
    fn of(product: &'a ir::Product) -> Self {
        Self {
            resources: product.resource_types().map(|(name, ..)| name).collect(),
            data_sources: product.data_source_names().collect(),
            definitions: (product.api.resources.keys())
                .chain(product.api.stateless.keys())
                .map(String::as_str)
                .collect(),
        }
    }

    /// Leaves a definition only the types that upstream lacks.
    fn give_way(&self, own: &mut def::Resource, type_name: &str) {
        let (yes, span) = (def::Flag::when(true), own.name.span);
        if self.resources.contains(&*format!("{type_name}_iam_member")) {
            own.iam_policy = None;
        }
        own.data_source.take_if(|source| match source {
            DataSource::On(source) => (self.data_sources)
                .contains(source.name.as_ref().map_or(type_name, |own| own.as_str())),
            DataSource::Off => true,
        });
        if self.resources.contains(type_name) && !own.is_stateless() {
            own.data_source_only = yes;
        }
        if own.data_source_only.is_true()
            && own.data_source.is_none()
            && own.list_data_source.is_none()
        {
            own.exclude_resource = yes;
        }
        // The mock and the tests know a type by the name of its definition.
        if !own.exclude_resource.is_true() && self.definitions.contains(own.name.as_str()) {
            own.legacy_name = Some(Spanned::new(type_name.to_owned(), span));
            own.name.value.push_str("Shipped");
        }
    }
}

fn absorb(product: &mut ir::Product, own: ir::Product) {
    product.resources.extend(own.resources);
    product.read_only.extend(own.read_only);
    product.stateless.extend(own.stateless);
    product.iam.extend(own.iam);
    let types = product
        .resources
        .iter_mut()
        .chain(&mut product.read_only)
        .chain(&mut product.stateless);
    product::separate_modules(types.map(|own| &mut own.module));
    product::separate_modules(product.iam.iter_mut().map(|own| &mut own.module));
    (product.handwritten.resources).extend(own.handwritten.resources);
    (product.handwritten.data_sources).extend(own.handwritten.data_sources);
    (product.handwritten.actions).extend(own.handwritten.actions);
    (product.handwritten.ephemeral_resources).extend(own.handwritten.ephemeral_resources);
    // Both have the same files, and one may need the built-in ones beneath them too.
    if own.hook_sources.len() > product.hook_sources.len() {
        product.hook_sources = own.hook_sources;
    }
    product.api.resources.extend(own.api.resources);
    product.api.stateless.extend(own.api.stateless);
    product.api.policies.extend(own.api.policies);
    product.cases.extend(own.cases);
}
