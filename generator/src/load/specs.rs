//! One product's folder of definitions, in any layout that Magic Modules has had.

use std::collections::HashMap;
use std::sync::Arc;

use super::folder::Folder;
use super::overrides::{self, Mappings, Repairs};
use super::shapes::Shapes;
use super::{advice, in_parallel, legacy, samples};
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Era, Product, Resource};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::read::{self, Entry, Node};

/// The folder in which a product keeps one shape in each file.
pub(super) const SHAPES: &str = "shapes";

/// A product before and after its overrides. They share memory until one applies.
pub(super) struct Definition {
    pub written: Arc<Product>,
    pub api: Arc<Product>,
    pub merged: Arc<Product>,
    /// An `api.yaml` describes an API for many tools, and is no part of the provider by itself.
    pub lacks_override: bool,
    pub shapes: Shapes,
    /// The stems of resource files with errors, whose overrides would only add false ones.
    pub unreadable: Vec<String>,
}

pub(super) fn holds_product(folder: &Folder) -> bool {
    folder.has_yaml("product") || folder.has_yaml("api")
}

/// `override_file` is where a mistake in an imported file is to be mended.
pub(super) fn load(
    folder: &Folder,
    era: Era,
    override_file: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let yaml = |name: &str, diagnostics: &mut Diagnostics| {
        let source = folder.source(name, diagnostics)?;
        advice::attach(&source, override_file);
        read::parse(&source, diagnostics)
    };
    let is_one_file = !folder.has_yaml("product");
    let file = folder.find_yaml(if is_one_file { "api" } else { "product" }, diagnostics)?;
    // Without a product there is no result, but the resources' mistakes belong in this run too.
    let mut node = yaml(file, diagnostics);
    let readable = node.as_mut().filter(|node| !node.entries().is_empty());
    let shapes =
        readable.map(|node| Shapes::take(node, filed_shapes(folder, diagnostics), diagnostics));
    let objects = node.as_mut().and_then(|node| node.remove("objects"));
    let is_older = |node: &Node| era < Era::V7 || legacy::is_ruby(node);
    let has_drafts = node.as_ref().is_some_and(legacy::is_ruby);
    let product = node.and_then(|mut node| {
        if is_older(&node) {
            legacy::product(&mut node);
        }
        Product::decode(
            &node,
            &mut Decoder {
                diagnostics,
                strict: false,
            },
        )
    });

    let resource = |mut node: Node, diagnostics: &mut Diagnostics| {
        if is_older(&node) {
            legacy::resource(&mut node, diagnostics);
        }
        samples::drop_mapping(&mut node, diagnostics);
        if let Some(shapes) = &shapes {
            shapes.expand_resource(&mut node, diagnostics)?;
        }
        Resource::decode(
            &node,
            &mut Decoder {
                diagnostics,
                strict: false,
            },
        )
    };
    let mut resources: Vec<_> = (objects.iter().flat_map(|entry| entry.value.items()))
        .filter_map(|node| resource(node.clone(), diagnostics))
        .collect();

    let is_resource = |&(stem, name): &(&str, &str)| {
        !(is_one_file
            || matches!(stem, "product" | "terraform")
            || has_drafts && legacy::is_draft(name))
    };
    let files: Vec<_> = folder.yaml_files().filter(is_resource).collect();
    let mut unreadable = Vec::new();
    for outcome in in_parallel(
        &files,
        |_| 1,
        diagnostics,
        |(stem, name), diagnostics| {
            let node = yaml(name, diagnostics);
            node.and_then(|node| resource(node, diagnostics))
                .ok_or(*stem)
        },
    ) {
        match outcome {
            Ok(resource) => resources.push(resource),
            Err(stem) => unreadable.push(stem.to_owned()),
        }
    }
    drop_duplicates(&mut resources, diagnostics);

    let mut definition = Definition {
        written: Arc::default(),
        api: Arc::default(),
        merged: Arc::new(Product {
            resources,
            ..product?
        }),
        lacks_override: is_one_file,
        shapes: shapes?,
        unreadable,
    };
    // An override beside the definitions is one of them: it may correct the API's URLs and verbs.
    definition.apply_override(folder, None, diagnostics);
    definition.written = Arc::clone(&definition.merged);
    definition.api = Arc::clone(&definition.merged);
    Some(definition)
}

fn filed_shapes(product: &Folder, diagnostics: &mut Diagnostics) -> Vec<Entry> {
    if !product.listing.folders.contains(SHAPES) {
        return Vec::new();
    }
    let folder = product.subfolder(SHAPES, diagnostics);
    let shape = |(stem, name): (&str, &str)| {
        let value = folder.yaml(name, diagnostics)?;
        let key = Spanned::new(stem.to_owned(), value.span);
        Some(Entry { key, value })
    };
    folder.yaml_files().filter_map(shape).collect()
}

impl Definition {
    /// Applies the folder's `terraform.yaml`, if it has one. Its `repairs` apply to the API too.
    pub fn apply_override(
        &mut self,
        folder: &Folder,
        repairs: Option<Repairs>,
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        self.lacks_override &= !folder.has_yaml("terraform");
        self.apply(Override::read(folder, diagnostics)?, repairs, diagnostics);
        Some(())
    }

    pub fn apply(
        &mut self,
        Override { mut file, mappings }: Override,
        repairs: Option<Repairs>,
        diagnostics: &mut Diagnostics,
    ) {
        if let Some(resources) = file.get_mut("resources") {
            for stem in &self.unreadable {
                resources.remove(stem);
            }
        }
        if let Some(repairs) = repairs.and_then(|repairs| repairs.of(&file)) {
            // Their mistakes are reported below, with those of the whole file.
            let (api, unheard) = (Arc::make_mut(&mut self.api), &mut Diagnostics::default());
            overrides::apply(api, repairs, &self.shapes, mappings, unheard);
        }
        let product = Arc::make_mut(&mut self.merged);
        overrides::apply(product, file, &self.shapes, mappings, diagnostics);
    }
}

/// A `terraform.yaml`, in today's vocabulary.
pub(super) struct Override {
    pub file: Node,
    pub mappings: Mappings,
}

impl Override {
    pub fn read(folder: &Folder, diagnostics: &mut Diagnostics) -> Option<Self> {
        let name = folder.find_yaml("terraform", diagnostics)?;
        let source = folder.edited_source(name, legacy::comment_out_erb, diagnostics)?;
        let (file, mappings) = match read::parse(&source, diagnostics)? {
            file if legacy::is_ruby(&file) => {
                (legacy::overrides(file, diagnostics), Mappings::Replace)
            }
            file => (file, Mappings::Merge),
        };
        Some(Self { file, mappings })
    }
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
