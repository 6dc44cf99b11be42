//! One product's folder of definitions.

use std::collections::HashMap;
use std::sync::Arc;

use super::folder::Folder;
use super::in_parallel;
use super::overrides::{self, Mappings};
use super::shapes::Shapes;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Era, Product, Resource};
use crate::diagnostic::Diagnostics;
use crate::read::Node;

/// A product before and after its overrides. The two share memory until one applies.
pub(super) struct Definition {
    pub api: Arc<Product>,
    pub merged: Arc<Product>,
    shapes: Shapes,
}

impl Definition {
    pub fn apply(&mut self, file: Node, mappings: Mappings, diagnostics: &mut Diagnostics) {
        let product = Arc::make_mut(&mut self.merged);
        overrides::apply(product, file, &self.shapes, mappings, diagnostics);
    }
}

pub(super) fn holds_product(folder: &Folder) -> bool {
    folder.yaml_files().any(|(stem, _)| stem == "product")
}

pub(super) fn load(
    folder: &Folder,
    _era: Era,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let mut node = folder.yaml(folder.find_yaml("product", diagnostics)?, diagnostics)?;
    let shapes = Shapes::take(&mut node, diagnostics);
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
        let mut node = folder.yaml(file, diagnostics)?;
        shapes.expand_below(&mut node, diagnostics);
        Resource::decode(
            &node,
            &mut Decoder {
                diagnostics,
                strict: false,
            },
        )
    });
    drop_duplicates(&mut product.resources, diagnostics);
    let api = Arc::new(product);
    Some(Definition {
        merged: Arc::clone(&api),
        api,
        shapes,
    })
}

fn drop_duplicates(resources: &mut Vec<Resource>, diagnostics: &mut Diagnostics) {
    let mut seen = HashMap::new();
    resources.retain(|Resource { name, .. }| {
        let first = *seen.entry(name.value.clone()).or_insert(name.span);
        if first != name.span {
            diagnostics
                .error(name.span, format!("the resource `{name}` is defined twice"))
                .label(first, "it is first defined here");
        }
        first == name.span
    });
}
