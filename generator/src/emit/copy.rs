//! The copies of hook files in a product's crate.

use std::collections::BTreeMap;

use super::names::product_folder;
use crate::ir::{BUILT_IN, HookFile, Product};

const OPENING: &str = "/* Copied by tfsmith. Edit ";

/// The file that a copy was made from.
pub(crate) struct Original {
    /// Its path as diagnostics show it.
    pub name: String,
    /// How many columns further right the copy has the first line.
    pub shift: usize,
}

/// The original of each copy, by the copy's path in the output.
pub(crate) fn originals(products: &[Product]) -> BTreeMap<String, Original> {
    let mut originals = BTreeMap::new();
    for product in products {
        for file in &product.hook_sources {
            let original = Original {
                name: file.origin.clone(),
                shift: mark(product, file).chars().count(),
            };
            originals.insert(
                format!("{}/src/{}", product_folder(&product.name), file.path),
                original,
            );
        }
    }
    originals
}

pub(crate) fn is_copy(text: &str) -> bool {
    text.starts_with(OPENING)
}

pub(super) fn text(product: &Product, file: &HookFile) -> String {
    mark(product, file) + &file.text
}

/// It shares the first line, so that every line keeps its number. It names the usual folder of
/// overrides, since the output must not depend on where the input lies.
fn mark(product: &Product, file: &HookFile) -> String {
    if file.path.starts_with(BUILT_IN) {
        return format!(
            "{OPENING}nothing here: a hook of the same name in your overrides replaces one. */ "
        );
    }
    // Beside a slash, a star would open or close a comment.
    let product = product.name.replace('*', "?");
    format!("{OPENING}overrides/{product}/{} instead. */ ", file.path)
}
