//! The names in an output that several emitters must agree on.

pub(super) fn product_folder(product: &str) -> String {
    format!("products/{product}")
}

pub(super) fn provider_folder(provider: &str) -> String {
    format!("providers/{provider}")
}

/// The name by which Rust knows a product's crate.
pub(super) fn library(product: &str) -> String {
    let name = product
        .to_ascii_lowercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let taken = [
        "alloc",
        "build",
        "core",
        "deps",
        "examples",
        "gen",
        "incremental",
        "proc_macro",
        "serde_json",
        "std",
        "test",
    ];
    let usable = syn::parse_str::<syn::Ident>(&name).is_ok()
        && !taken.contains(&name.as_str())
        && !name.starts_with("tfsmith_");
    if usable { name } else { format!("api_{name}") }
}

#[test]
fn any_folder_name_gives_a_crate_name() {
    let names = ["widgets", "My Shop-v2", "3d", "type", "std", "tfsmith-rest"].map(library);
    assert_eq!(
        names,
        [
            "widgets",
            "my_shop_v2",
            "api_3d",
            "api_type",
            "api_std",
            "api_tfsmith_rest"
        ]
    );
}
