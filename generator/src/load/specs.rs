//! One product's folder of definitions.

use std::sync::Arc;

use super::folder::Folder;
use super::in_parallel;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Era, Product, Resource};
use crate::diagnostic::Diagnostics;

/// A product before and after its overrides. The two share memory until one applies.
pub(super) struct Definition {
    pub api: Arc<Product>,
    pub merged: Arc<Product>,
}

pub(super) fn holds_product(folder: &Folder) -> bool {
    folder.yaml_files().any(|(stem, _)| stem == "product")
}

pub(super) fn load(
    folder: &Folder,
    _era: Era,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let node = folder.yaml(folder.find_yaml("product", diagnostics)?, diagnostics)?;
    let mut product = Product::decode(
        &node,
        &mut Decoder {
            diagnostics,
            strict: false,
        },
    )?;
    let files: Vec<_> = folder
        .yaml_files()
        .filter(|file| file.0 != "product")
        .collect();
    product.resources = in_parallel(&files, diagnostics, |(_, file), diagnostics| {
        let node = folder.yaml(file, diagnostics)?;
        Resource::decode(
            &node,
            &mut Decoder {
                diagnostics,
                strict: false,
            },
        )
    });
    let api = Arc::new(product);
    Some(Definition {
        merged: Arc::clone(&api),
        api,
    })
}
