//! A file of hooks as the items that it declares and the names that it imports. Tests are left out.

use std::collections::HashMap;

use quote::ToTokens;
use syn::Item;

use super::tokens::words;
use crate::ir::{BUILT_IN, Imports};

#[derive(Default)]
pub(super) struct Module {
    pub name: String,
    /// Whether it lies beneath the user's hooks.
    pub is_built_in: bool,
    /// The words of all that each name declares. An `impl` is under `impl Type` and `impl Trait`.
    pub items: HashMap<String, Vec<Vec<String>>>,
    pub imports: Imports,
}

/// The file's module, and those that are written inside it. One that is not Rust has none.
pub(super) fn parse(path: &str, text: &str) -> Vec<Module> {
    let stem = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let name = stem.rsplit('/').next().unwrap_or(stem);
    let mut modules = Vec::new();
    if let Ok(file) = syn::parse_file(text) {
        add(name, path.starts_with(BUILT_IN), file.items, &mut modules);
    }
    modules
}

fn add(name: &str, is_built_in: bool, items: Vec<Item>, modules: &mut Vec<Module>) {
    let mut module = Module {
        name: name.to_owned(),
        is_built_in,
        ..Module::default()
    };
    for item in items {
        let words = words(item.to_token_stream());
        if is_for_tests(&words) {
            continue;
        }
        match item {
            Item::Use(item) => module.imports.add(&item),
            Item::Mod(syn::ItemMod {
                ident,
                content: Some((_, items)),
                ..
            }) => {
                add(&ident.to_string(), is_built_in, items, modules);
            }
            item => {
                for name in names(&item) {
                    module.items.entry(name).or_default().push(words.clone());
                }
            }
        }
    }
    modules.push(module);
}

/// The built-in layer's tests are switched off with `false`.
fn is_for_tests(words: &[String]) -> bool {
    let start = Vec::from_iter(words.iter().take(6).map(String::as_str));
    matches!(
        start[..],
        ["#", "[", "test", "]", ..] | ["#", "[", "cfg", "(", "test" | "false", ")"]
    )
}

/// The names through which other code reaches an item.
fn names(item: &Item) -> Vec<String> {
    let last = |path: &syn::Path| path.segments.last().map(|step| step.ident.to_string());
    let name = match item {
        Item::Fn(item) => &item.sig.ident,
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Macro(syn::ItemMacro {
            ident: Some(ident), ..
        }) => ident,
        Item::Impl(item) => {
            let of_type = match &*item.self_ty {
                syn::Type::Path(ty) => last(&ty.path),
                _ => None,
            };
            let of_trait = item
                .trait_
                .as_ref()
                .and_then(|implemented| last(&implemented.0));
            return of_type
                .into_iter()
                .chain(of_trait)
                .map(|name| format!("impl {name}"))
                .collect();
        }
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}
