//! A product's tests: one small program, the API for its mock, and what its driver must know.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde::Serialize;

use super::names::library;
use super::rust;
use crate::ir::{Case, Iam, Product, Resource, Role};

/// The files, by path in the crate.
pub(crate) fn product(product: &Product) -> Vec<(String, String)> {
    if product.types().next().is_none() && product.iam.is_empty() {
        return Vec::new();
    }
    vec![
        ("tests/api.json".to_owned(), api(product)),
        ("tests/cases.json".to_owned(), json(&product.cases)),
        ("tests/generated.rs".to_owned(), program(product)),
    ]
}

/// What the mock reads.
pub(crate) fn api(product: &Product) -> String {
    json(&product.api)
}

fn json(value: &impl Serialize) -> String {
    super::compact(serde_json::to_string_pretty(value).expect("each key is text") + "\n")
}

fn program(product: &Product) -> String {
    let library = format_ident!("{}", library(&product.name));
    let platform = format_ident!("tfsmith_{}", product.provider.platform.folder());
    let takes_settings = product.provider.platform.takes_settings();
    let settings = takes_settings.then(|| quote!(&::#library::SETTINGS,));
    let policies = product.iam.iter().map(|iam| policy_module(product, iam));
    let modules = product
        .resources
        .iter()
        .map(|resource| module(product, resource));
    let read_only = (product.read_only.iter()).filter_map(|own| read_only_module(product, own));
    let stateless = (product.stateless.iter()).filter_map(|own| stateless_module(product, own));
    rust::render(quote! {
        //! Each resource, driven through its life against a mock of the API.

        use tfsmith_rest::Client;
        use tfsmith_testing::Suite;

        static SUITE: Suite<Client> = Suite::new(
            include_str!("api.json"),
            include_str!("cases.json"),
            || #platform::provider(#settings &[&::#library::PRODUCT]),
        );

        #(#modules)*
        #(#read_only)*
        #(#stateless)*
        #(#policies)*
    })
}

/// One that calls the method of the suite that has its name.
fn test(name: &str, type_name: &str, ignored: Option<&String>) -> TokenStream {
    let name = format_ident!("{name}");
    let ignored = ignored.map(|reason| quote!(#[ignore = #reason]));
    quote! {
        #[test]
        #ignored
        fn #name() {
            super::SUITE.#name(#type_name);
        }
    }
}

fn module(product: &Product, resource: &Resource) -> TokenStream {
    let (module, type_name) = (format_ident!("{}", resource.module), &resource.type_name);
    let schema = test("schema", type_name, None);
    let behaviour = (product.cases.get(type_name).into_iter()).flat_map(|case| {
        let list = case.query.as_ref().map(|_| "list");
        (["round_trip", "lifecycle"].into_iter().chain(list))
            .map(|name| test(name, type_name, case.untestable.as_ref()))
    });
    quote!(mod #module { #schema #(#behaviour)* })
}

fn read_only_module(product: &Product, own: &Resource) -> Option<TokenStream> {
    let name = &own.data_sources().last()?.type_name;
    module_of_one(product, own, "reads", (Case::DATA, name))
}

fn stateless_module(product: &Product, own: &Resource) -> Option<TokenStream> {
    let (name, prefix) = match own.role {
        Role::Action => ("action", Case::ACTION),
        Role::Ephemeral(_) | Role::Resource => ("ephemeral", Case::EPHEMERAL),
    };
    module_of_one(product, own, name, (prefix, &own.type_name))
}

/// The module of a type that is no resource, if it has a case.
fn module_of_one(
    product: &Product,
    own: &Resource,
    name: &str,
    (prefix, type_name): (&str, &str),
) -> Option<TokenStream> {
    let case = product.cases.get(&format!("{prefix}{type_name}"))?;
    let module = format_ident!("{}", own.module);
    let test = test(name, type_name, case.untestable.as_ref());
    Some(quote!(mod #module { #test }))
}

fn policy_module(product: &Product, iam: &Iam) -> TokenStream {
    let mut name = format!("{}_iam", iam.module);
    while product.types().any(|own| own.module == name) {
        name.push('_');
    }
    let (module, types) = (format_ident!("{name}"), Vec::from_iter(iam.types.all()));
    let lifecycle = product.cases.contains_key(&iam.types.policy).then(|| {
        quote! {
            #[test]
            fn lifecycle() {
                #(super::SUITE.lifecycle(#types);)*
            }
        }
    });
    quote! {
        mod #module {
            #[test]
            fn schema() {
                #(super::SUITE.schema(#types);)*
            }
            #lifecycle
        }
    }
}

/// The name and the text of the example program that serves the mock for a provider's sandbox.
pub(crate) fn mock_program(provider: &str) -> (String, String) {
    let text = rust::render(quote! {
        //! The mock API of `tfsmith sandbox`.

        fn main() -> std::process::ExitCode {
            tfsmith_testing::sandbox()
        }
    });
    (format!("{provider}-mock"), text)
}

/// The name of the example program behind `tfsmith compare`.
pub(crate) fn comparer(provider: &str) -> String {
    format!("{provider}-compare")
}

/// Its text, given the expression that makes the provider.
pub(super) fn compare_program(provider: &TokenStream) -> String {
    rust::render(quote! {
        //! The search of `tfsmith compare`.

        #[global_allocator]
        static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

        fn main() -> std::process::ExitCode {
            tfsmith_testing::compare(#provider)
        }
    })
}

/// The name of the example program behind `tfsmith test --live`.
pub(crate) fn live_tester(provider: &str) -> String {
    format!("{provider}-live")
}

/// Its text, given the expression that makes the provider.
pub(super) fn live_program(provider: &TokenStream) -> String {
    rust::render(quote! {
        //! The driver of `tfsmith test --live`.

        fn main() -> std::process::ExitCode {
            tfsmith_testing::live(|| #provider)
        }
    })
}
