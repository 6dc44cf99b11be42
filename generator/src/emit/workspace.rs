//! The files around the products: the workspace, each provider's binary, and the runtime.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use quote::{format_ident, quote};
use serde_json::json;

use super::names::{library, product_folder, provider_folder};
use super::product::product_package;
use super::{Files, Member, Templates, docs, inside, package, runtime, rust};
use crate::ir::Platform;

/// `shared_runtime` leads from the output to the runtime's crates. Without it, they are copied.
pub(crate) fn workspace(
    products: &BTreeMap<String, Member>,
    shared_runtime: Option<&str>,
    templates: &Templates,
) -> Result<Files> {
    let mut files: Files =
        inside(package::LOCATION_FOLDER, package::location(templates)?).collect();
    let mut members = vec![package::LOCATION_FOLDER.to_owned()];
    members.extend(products.keys().map(|name| product_folder(name)));
    for (name, products) in providers(products)? {
        let folder = provider_folder(name);
        files.extend(inside(&folder, provider(name, &products, templates)?));
        members.push(folder);
    }

    let platforms = products.values().map(|member| member.platform.as_str());
    let crates: BTreeSet<_> = platforms.chain(["plugin", "rest", "testing"]).collect();
    if shared_runtime.is_none() {
        files.extend(runtime::vendor(
            crates.iter().map(|name| (*name).to_owned()).collect(),
        )?);
    }
    let values = json!({
        "members": members,
        "runtime": shared_runtime.unwrap_or("runtime"),
        "runtime_crates": crates,
        "vendored": shared_runtime.is_none(),
    });
    for (path, template) in [
        ("Cargo.toml", "workspace/workspace.toml.tera"),
        (".cargo/config.toml", "workspace/cargo-config.toml.tera"),
    ] {
        files.insert(path.to_owned(), templates.render(template, &values)?);
    }
    Ok(files)
}

/// The name of a provider's package and of its binary, which Terraform prescribes.
pub(crate) fn provider_package(provider: &str) -> String {
    format!("terraform-provider-{provider}")
}

/// A provider's products by name. There is at least one.
type Products<'a> = Vec<(&'a str, &'a Member)>;

fn providers(products: &BTreeMap<String, Member>) -> Result<BTreeMap<&str, Products<'_>>> {
    let mut providers = BTreeMap::<_, Products>::new();
    let mut libraries = BTreeMap::new();
    for (name, member) in products {
        if let Some(other) = libraries.insert(library(name), name) {
            bail!(
                "the products `{other}` and `{name}` give one crate name; rename the folder of one"
            );
        }
        let siblings = providers.entry(member.provider.as_str()).or_default();
        if let Some((other, first)) = siblings.first() {
            ensure!(
                (&first.address, &first.platform) == (&member.address, &member.platform),
                "the provider `{}` is {} on the {} platform in product `{other}`, but {} on {} in `{name}`",
                member.provider,
                first.address,
                first.platform,
                member.address,
                member.platform,
            );
            ensure!(
                first.authentication == member.authentication,
                "the products `{other}` and `{name}` share the provider `{}`, so they must declare the same `authentication`",
                member.provider,
            );
        }
        siblings.push((name, member));
    }
    Ok(providers)
}

fn provider(name: &str, products: &Products, templates: &Templates) -> Result<Files> {
    let platform = &products[0].1.platform;
    let platform_crate = format_ident!("tfsmith_{}", library(platform));
    let libraries = products
        .iter()
        .map(|(product, _)| format_ident!("{}", library(product)));
    // Its products declare them, all alike.
    let settings = Platform::in_folder(platform)
        .is_some_and(Platform::takes_settings)
        .then(|| {
            let first = format_ident!("{}", library(products[0].0));
            quote!(&#first::SETTINGS,)
        });
    let about = format!(" The `{name}` provider for Terraform.");
    let provider = quote!(#platform_crate::provider(#settings &[#(&#libraries::PRODUCT),*]));
    let main = rust::render(quote! {
        #![doc = #about]

        #[global_allocator]
        static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

        fn main() -> std::process::ExitCode {
            #provider.serve()
        }
    });

    let mut files = Files::from([("src/main.rs".to_owned(), main)]);
    let (mock, text) = super::tests::mock_program(name);
    files.insert(format!("examples/{mock}.rs"), text);
    files.insert(
        format!("examples/{}.rs", super::tests::comparer(name)),
        super::tests::compare_program(&provider),
    );
    files.insert(
        format!("examples/{}.rs", super::tests::live_tester(name)),
        super::tests::live_program(&provider),
    );
    let dependencies = products.iter().map(|(product, _)| {
        json!({"package": product_package(product), "path": format!("../../{}", product_folder(product))})
    });
    let values = json!({
        "package": provider_package(name),
        "platform": platform,
        "products": dependencies.collect::<Vec<_>>(),
    });
    files.insert(
        "Cargo.toml".to_owned(),
        package::manifest("workspace/provider.toml.tera", values, templates)?,
    );
    let members: Vec<_> = products.iter().map(|(_, member)| *member).collect();
    files.extend(inside("docs", docs::provider_pages(&members, templates)?));
    Ok(files)
}
