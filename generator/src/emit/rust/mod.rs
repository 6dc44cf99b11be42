//! A product's Rust: one module for each resource, its shared shapes, and its hooks.

mod attribute;
mod convert;
mod iam;
mod lifecycle;
mod lookups;
mod operation;
mod source;
mod stateless;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::quote;

use crate::ir::{self, Authentication, Product, Provider, Resource};
use syntax::{always, flag, ident, public_static, some, strings, structure};
use tables::{Shapes, Tables};

pub(crate) use source::render;

/// The crate's sources, by path in the crate.
pub(crate) fn product(product: &Product) -> Vec<(String, String)> {
    let mut shapes = Shapes::default();
    let mut files: Vec<_> = product
        .types()
        .map(|resource| {
            let path = format!("src/resources/{}.rs", resource.module);
            (path, resource_module(resource, &mut shapes))
        })
        .collect();
    let has_shapes = !shapes.is_empty();
    if has_shapes {
        let about = "Tables that several resources share.";
        files.push((
            "src/shapes.rs".to_owned(),
            source::module(about, shapes.into_items()),
        ));
    }
    files.extend(iam::files(&product.iam));
    files.extend(hook_files(product));
    files.push(("src/lib.rs".to_owned(), crate_root(product, has_shapes)));
    files
}

fn crate_root(product: &Product, has_shapes: bool) -> String {
    let Product {
        service_name,
        base_url,
        handwritten,
        ..
    } = product;
    let hooks = hook_roots(product).map(|(root, _)| ident(root));
    let shapes = has_shapes.then(|| {
        quote!(
            mod shapes;
        )
    });
    let modules = Vec::from_iter(product.types().map(|resource| ident(&resource.module)));
    let resource_modules =
        (!modules.is_empty()).then(|| quote!(pub mod resources { #(pub mod #modules;)* }));
    let managed = (product.resources.iter()).map(|resource| ident(&resource.module));
    let looked_up = product.types().flat_map(lookups::statics);
    let more = stateless::exports(product);
    let own_resources = handwritten.resources.iter().map(|name| ident(name));
    let own_data_sources = handwritten.data_sources.iter().map(|name| ident(name));
    let iam::Exports {
        modules: iam_modules,
        resources: iam_resources,
        data_sources: iam_data_sources,
    } = iam::exports(&product.iam);
    let service = [
        ("name", always(service_name)),
        ("base_url", always(base_url)),
        ("regional_url", some(product.regional_url.as_ref())),
        (
            "servers",
            syntax::nonempty(
                product
                    .servers
                    .iter()
                    .map(|(name, url)| quote!((#name, #url))),
            ),
        ),
        ("release", some(product.release)),
        ("imported", flag(product.imported)),
    ];
    let service = structure("Service", "DEFAULT", service);
    let settings = plain_settings(&product.provider);
    let items = quote! {
        #(pub mod #hooks;)*
        #shapes
        #iam_modules
        #resource_modules

        #settings

        static SERVICE: Service = #service;

        pub static PRODUCT: Product = Product {
            service: &SERVICE,
            resources: &[#(&resources::#managed::RESOURCE,)* #iam_resources #(&self::hooks::#own_resources,)*],
            data_sources: &[#(&#looked_up,)* #iam_data_sources #(&self::hooks::#own_data_sources,)*],
            #more
        };
    };
    source::with_lists_unfolded(
        &source::module(
            &format!("The product `{service_name}`."),
            source::items(items),
        ),
        &[
            "resources",
            "data_sources",
            "lists",
            "actions",
            "ephemeral_resources",
        ],
    )
}

/// What the plain platform must know of a provider.
fn plain_settings(provider: &Provider) -> Option<TokenStream> {
    let name = &provider.name;
    let scheme = match &provider.authentication {
        None => quote!(None),
        Some(Authentication::Bearer) => quote!(Bearer),
        Some(Authentication::Basic) => quote!(Basic),
        Some(Authentication::ApiKeyHeader { header, prefix }) => {
            quote!(ApiKeyHeader { header: #header, prefix: #prefix })
        }
        Some(Authentication::ApiKeyQuery { parameter }) => quote!(ApiKeyQuery(#parameter)),
        Some(Authentication::OAuth2 { token_url, scopes }) => {
            let scopes = strings(scopes);
            quote!(OAuth2 { token_url: #token_url, scopes: #scopes })
        }
    };
    provider.platform.takes_settings().then(|| {
        quote!(pub static SETTINGS: Settings = Settings { name: #name, authentication: Authentication::#scheme };)
    })
}

fn resource_module(resource: &Resource, shapes: &mut Shapes) -> String {
    let description = public_static("RESOURCE", "RestResource", lifecycle::resource(resource));
    let mut items = vec![description.into()];
    let mut tables = Tables::of(resource, shapes);
    items.extend(source::items(lookups::items(resource, &mut tables)));
    items.extend(stateless::items(resource, &mut tables).map(Into::into));
    items.extend(tables.into_items());
    let kind = match resource.role {
        ir::Role::Resource => "resource",
        ir::Role::Action => "action",
        ir::Role::Ephemeral(_) => "ephemeral resource",
    };
    source::module(&format!("The {kind} `{}`.", resource.type_name), items)
}

/// The hook files as written. A folder of them with no root module is given one.
fn hook_files(product: &Product) -> Vec<(String, String)> {
    let sources = &product.hook_sources;
    let mut files: Vec<_> = sources
        .iter()
        .map(|file| {
            (
                format!("src/{}", file.path),
                super::copy::text(product, file),
            )
        })
        .collect();
    for (root, about) in hook_roots(product) {
        let written = [format!("{root}.rs"), format!("{root}/mod.rs")];
        if !sources.iter().any(|file| written.contains(&file.path)) {
            let text = source::module(about, source::items(hook_modules(sources, root)));
            files.push((format!("src/{root}.rs"), text));
        }
    }
    files
}

/// The modules that hold its hooks, each with a line about it.
fn hook_roots(product: &Product) -> impl Iterator<Item = (&str, &str)> {
    let roots = [
        (
            ir::BUILT_IN,
            "The hooks that tfsmith ships for the product.",
        ),
        ("hooks", "The product's hooks."),
    ];
    let paths = || product.hook_sources.iter().map(|file| &file.path);
    (roots.into_iter()).filter(move |(root, _)| paths().any(|path| path.starts_with(root)))
}

fn hook_modules(sources: &[ir::HookFile], root: &str) -> TokenStream {
    let stems = || {
        sources
            .iter()
            .filter_map(|ir::HookFile { path, text, .. }| {
                let stem = path
                    .strip_prefix(root)?
                    .strip_prefix('/')?
                    .strip_suffix(".rs")?;
                (!stem.contains('/')).then(|| (ident(stem), text))
            })
    };
    let modules = stems().map(|(stem, _)| stem);
    let exporting = stems()
        .filter(|(_, text)| text.lines().any(|line| line.starts_with("pub ")))
        .map(|(stem, _)| stem);
    quote!(#(mod #modules;)* #(pub use #exporting::*;)*)
}
