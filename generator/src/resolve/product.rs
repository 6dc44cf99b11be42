//! A product: its provider, its base URL and its resources.

use std::collections::{BTreeMap, HashSet};

use super::conventions::{self, Conventions};
use super::hooks::Ledger;
use super::keys::{terraform_name, text};
use super::layers::Layers;
use super::library::Runtime;
use super::names::{is_rust_name, is_terraform_name};
use super::scope::Scope;
use super::{MissingHooks, Options, iam, query, resource};
use crate::definition::{self as def, Version};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::ir;
use crate::load::LoadedProduct;

/// `None` where the product does not exist at the API version.
pub(super) fn resolve(
    loaded: &LoadedProduct,
    options: &Options,
    runtime: &Runtime,
    hooks: &Layers,
    diagnostics: &mut Diagnostics,
) -> Option<ir::Product> {
    let conventions = conventions::of(&loaded.merged, loaded.era);
    let definition = &*conventions.complete(&loaded.merged);
    let (version, endpoint) = endpoint(definition, options.api_version, diagnostics)?;
    let provider = provider(definition, &conventions, diagnostics);
    if let Some(typing) = (definition.typing).filter(|_| definition.typing() != conventions.typing)
    {
        (diagnostics.error(typing.span, "this platform has only the typing `sdk`"))
            .help("its resources stand in for those of an official provider; `exact` is for `platform: plain` and `platform: kubernetes`");
    }
    let service_name = terraform_name(&definition.name, diagnostics);
    let scope = Scope {
        loaded,
        definition,
        api: &conventions.complete(&loaded.api),
        runtime,
        hooks,
        conventions,
        version,
        type_prefix: type_prefix(definition, &provider, &service_name, diagnostics),
    };

    super::ineffective::report(&scope, diagnostics);

    let mut ledger = Ledger::new(&scope);
    let (types_found, iam) = types(&scope, &mut ledger, diagnostics);
    let is_read_only = |own: &ir::Resource| {
        (definition.resources.iter())
            .any(|written| *written.name == own.name && written.data_source_only.is_true())
    };
    let (with_state, stateless): (Vec<_>, _) = types_found
        .into_iter()
        .partition(|own| own.role.is_resource());
    let (read_only, resources) = with_state.into_iter().partition(is_read_only);

    let mut product = ir::Product {
        name: loaded.folder.clone(),
        display_name: definition
            .display_name
            .as_ref()
            .unwrap_or(&definition.name)
            .value
            .clone(),
        endpoint_variables: (conventions.endpoint_variables)(&provider.name, &service_name)
            .iter()
            .map(|name| name.to_uppercase())
            .collect(),
        service_name,
        base_url: endpoint.base_url.value.clone(),
        regional_url: text(&endpoint.rep_url),
        example_endpoint: None,
        servers: servers(&scope, diagnostics),
        release: scope.conventions.release,
        imported: scope.loaded.is_imported,
        provider,
        resources,
        read_only,
        stateless,
        iam,
        handwritten: ir::Handwritten {
            resources: statics(&scope, &definition.handwritten.resources, diagnostics),
            data_sources: statics(&scope, &definition.handwritten.data_sources, diagnostics),
            actions: statics(&scope, &definition.handwritten.actions, diagnostics),
            ephemeral_resources: statics(
                &scope,
                &definition.handwritten.ephemeral_resources,
                diagnostics,
            ),
        },
        hook_sources: scope.hooks.sources(ledger.binds_built_in, diagnostics),
        reviews: std::mem::take(&mut ledger.reviews),
        api: ir::api::Api::default(),
        cases: BTreeMap::new(),
    };
    product.api = super::api::product(&scope, &product, diagnostics);
    product.cases = super::cases::of(&product, conventions.tests_clearing);
    super::examples::add(&mut product, &conventions);
    ledger.report(
        &scope,
        &product,
        options.missing_hooks,
        |scope, ledger| drop(types(scope, ledger, &mut Diagnostics::default())),
        diagnostics,
    );
    if options.missing_hooks == MissingHooks::Skip {
        product.resources.retain(|own| own.missing_hooks.is_empty());
        product.read_only.retain(|own| own.missing_hooks.is_empty());
        product.stateless.retain(|own| own.missing_hooks.is_empty());
        product.iam.retain(|iam| iam.missing_hooks.is_empty());
    }
    Some(product)
}

fn types(
    scope: &Scope,
    ledger: &mut Ledger,
    diagnostics: &mut Diagnostics,
) -> (Vec<ir::Resource>, Vec<ir::Iam>) {
    let definitions = &scope.definition.resources;
    let mut resources: Vec<_> = definitions
        .iter()
        .filter(|resource| scope.includes(resource) && !resource.exclude_resource.is_true())
        .map(|resource| resource::resolve(scope, resource, ledger, diagnostics))
        .collect();
    separate_modules(resources.iter_mut().map(|own| &mut own.module));
    query::drop_shared(scope, &mut resources);
    let iam = definitions
        .iter()
        .filter_map(|resource| iam::resolve(scope, resource, ledger, diagnostics))
        .collect();
    (resources, iam)
}

fn servers(scope: &Scope, diagnostics: &mut Diagnostics) -> Vec<(String, String)> {
    let server = |(name, url): (&String, &Spanned<String>)| {
        if !is_terraform_name(name) || !scope.conventions.further_servers {
            (diagnostics.error(
                url.span,
                format!("the product cannot have the server {name:?}"),
            ))
            .help("`servers` is for `platform: plain`, and its names are in snake case");
        }
        (name.clone(), url.value.clone())
    };
    scope.definition.servers.iter().map(server).collect()
}

/// The version nearest to the wanted one that is at least as stable.
fn endpoint<'a>(
    product: &'a def::Product,
    wanted: Version,
    diagnostics: &mut Diagnostics,
) -> Option<(Version, &'a def::ProductVersion)> {
    if product.versions.is_empty() {
        diagnostics
            .error(
                product.span,
                format!("the product `{}` has no `versions`", product.name),
            )
            .help("add `versions: [{name: ga, base_url: https://example.com/v1/}]`");
    }
    product
        .versions
        .iter()
        .filter_map(|version| Some((version.name?.value, version)))
        .filter(|(version, _)| *version <= wanted)
        .max_by_key(|(version, _)| *version)
}

fn provider(
    product: &def::Product,
    conventions: &Conventions,
    diagnostics: &mut Diagnostics,
) -> ir::Provider {
    let named = product.provider.as_ref();
    let name = match (named, conventions.provider_name) {
        (Some(provider), _) => provider.name.value.clone(),
        (None, Some(usual)) => usual.to_owned(),
        (None, None) => product.name.to_lowercase(),
    };
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
        || !name.chars().all(is_allowed)
    {
        diagnostics
            .error(
                named.map_or(product.name.span, |provider| provider.name.span),
                format!("`{name}` cannot name a provider"),
            )
            .help("set `provider.name` to lowercase letters and digits, starting with a letter");
    }
    let address = match named.and_then(|provider| provider.address.as_ref()) {
        Some(address) => checked_address(address, diagnostics),
        None => format!("{}/{name}", conventions.namespace),
    };
    ir::Provider {
        name,
        address,
        platform: conventions.platform,
        authentication: super::plain::authentication(product, conventions, diagnostics),
    }
}

fn checked_address(address: &Spanned<String>, diagnostics: &mut Diagnostics) -> String {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c))
    };
    if !(2..=3).contains(&address.split('/').count()) || !address.split('/').all(is_part) {
        diagnostics
            .error(
                address.span,
                format!("`{address}` is not a provider's address"),
            )
            .help("write `namespace/name` or `host/namespace/name`");
    }
    address.value.clone()
}

/// A product that is named after its provider adds nothing to the provider's prefix.
pub(super) fn type_prefix(
    product: &def::Product,
    provider: &ir::Provider,
    service_name: &str,
    diagnostics: &mut Diagnostics,
) -> String {
    let own = match &product.legacy_name {
        Some(name) => terraform_name(name, diagnostics),
        None => service_name.to_owned(),
    };
    if own.replace('_', "") == provider.name {
        provider.name.clone()
    } else {
        format!("{}_{own}", provider.name)
    }
}

/// Resources with the same name in snake case may still have types of their own.
pub(super) fn separate_modules<'a>(modules: impl Iterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for module in modules {
        while !taken.insert(module.clone()) {
            module.push('_');
        }
    }
}

fn statics(scope: &Scope, names: &def::Texts, diagnostics: &mut Diagnostics) -> Vec<String> {
    let checked = |name: &Spanned<String>| {
        let bare = name.strip_prefix("hooks::").unwrap_or(name);
        if !is_rust_name(bare) || !scope.hooks.has_static(bare) {
            diagnostics
                .error(
                    name.span,
                    format!("the product's hooks have no static `{bare}`"),
                )
                .help(format!(
                    "declare `pub static {bare}` in overrides/{}/hooks.rs",
                    scope.loaded.folder
                ));
        }
        bare.to_owned()
    };
    names.iter().map(checked).collect()
}
