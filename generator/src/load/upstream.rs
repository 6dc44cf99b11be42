//! Reads an `upstream.yaml`, and holds it against the product that it is about.

use std::mem::take;

use super::folder::Folder;
use super::specs::Definition;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, Hooks, Upstream};
use crate::diagnostic::{Diagnostics, Source};
use crate::model::path;
use crate::read::{self, Entry, Node};

/// Reads a platform's file.
pub(crate) fn parse_upstream(source: &Source, diagnostics: &mut Diagnostics) -> Upstream {
    let file = read::parse(source, diagnostics).unwrap_or_default();
    decode(&file, diagnostics)
}

/// What a product's two files say.
#[derive(Default)]
pub(super) struct Upstreams {
    pub built_in: Upstream,
    pub own: Upstream,
    /// The built-in file with the user's facts laid over it.
    pub merged: Upstream,
}

/// Each file's facts about the releases in `lineage` are laid over its plain ones.
pub(super) fn load(
    own: &Folder,
    built_in: Option<&Folder>,
    definition: &Definition,
    lineage: &[&str],
    diagnostics: &mut Diagnostics,
) -> Upstreams {
    let [file, built_in] = [Some(own), built_in].map(|folder| {
        let name = folder?.find_yaml("upstream", diagnostics)?;
        folder?.yaml(name, diagnostics)
    });
    let (file, built_in) = (file.unwrap_or_default(), built_in.unwrap_or_default());
    let (own, mut merged) = (decode(&file, diagnostics), decode(&built_in, diagnostics));
    for layer in variants(&built_in, lineage) {
        lay_facts(layer, &mut merged);
    }
    let shipped = merged.clone();
    for layer in [&file].into_iter().chain(variants(&file, lineage)) {
        lay_facts(layer, &mut merged);
    }
    let both = [&own, &merged];
    check_names(&file, &built_in, both, definition, diagnostics);
    for release in lineage {
        if let Some(own) = variant(&file, release) {
            let usual = variant(&built_in, release).unwrap_or(&built_in);
            check_names(own, usual, both, definition, diagnostics);
        }
    }
    Upstreams {
        built_in: shipped,
        own,
        merged,
    }
}

fn variant<'a>(file: &'a Node, release: &str) -> Option<&'a Node> {
    file.get("releases")?.get(release)
}

/// The earliest first.
fn variants<'a>(file: &'a Node, lineage: &[&str]) -> impl Iterator<Item = &'a Node> {
    (lineage.iter().rev()).filter_map(|release| variant(file, release))
}

/// Bindings are left out, as each chooses its variant by its own source.
fn lay_facts(layer: &Node, merged: &mut Upstream) {
    // The mistakes in the file have been reported.
    let mut decoder = Decoder {
        diagnostics: &mut Diagnostics::default(),
        strict: true,
    };
    if let Some(waiter) = layer.get("operation_waiter") {
        merged.operation_waiter = Hooks::decode(waiter, &mut decoder).unwrap_or_default();
    }
    if let Some(root) = layer.get("mock_root") {
        merged.mock_root = Decode::decode(root, &mut decoder).unwrap_or_default();
    }
    if let Some(report) = layer.get("mock_operation") {
        merged.mock_operation = Decode::decode(report, &mut decoder).unwrap_or_default();
    }
    for Entry { key, value } in layer.get("resources").map_or(&[][..], Node::entries) {
        let resource = merged.resources.entry(key.value.clone()).or_default();
        let bindings = (take(&mut resource.hooks), take(&mut resource.extra_fields));
        resource.merge(value, &mut decoder);
        (resource.hooks, resource.extra_fields) = bindings;
    }
}

/// The built-in file serves many releases of a product, so what it names may be absent from one.
fn check_names(
    file: &Node,
    built_in: &Node,
    upstreams: [&Upstream; 2],
    definition: &Definition,
    diagnostics: &mut Diagnostics,
) {
    let product = &definition.merged;
    let names = || product.resources.iter().map(|resource| &resource.name);
    let usual = built_in.get("resources");
    for Entry { key: name, value } in file.get("resources").map_or(&[][..], Node::entries) {
        let usual = usual.and_then(|resources| resources.get(name));
        let Some(resource) = product.resources.iter().find(|own| own.name == *name) else {
            if usual.is_none() && !definition.unreadable.contains(name) {
                diagnostics
                    .warning(
                        name.span,
                        format!("{} has no resource `{name}`", product.name),
                    )
                    .suggest(name, names());
            }
            continue;
        };
        let extra = upstreams.into_iter().flat_map(|upstream| {
            let releases = Vec::from_iter(upstream.releases.keys().map(String::as_str));
            upstream.resource_variants(name, &releases)
        });
        let extra = extra.map(|own| &own.extra_fields);
        let lists = [
            &resource.parameters,
            &resource.properties,
            &resource.virtual_fields,
        ];
        let known: Vec<_> = lists
            .into_iter()
            .chain(extra)
            .flat_map(|fields| paths(fields))
            .collect();
        for Entry { key: path, .. } in value.get("samples").map_or(&[][..], Node::entries) {
            let usual = usual.and_then(|resource| resource.get("samples")?.get(path));
            if usual.is_none() && !known.contains(path) {
                diagnostics
                    .warning(path.span, format!("{name} has no field `{path}`"))
                    .suggest(&path::without_indexes(path), &known);
            }
        }
    }
}

fn decode(file: &Node, diagnostics: &mut Diagnostics) -> Upstream {
    if file.is_null() {
        return Upstream::default();
    }
    let mut decoder = Decoder {
        diagnostics,
        strict: true,
    };
    Upstream::decode(file, &mut decoder).unwrap_or_default()
}

/// The dotted path of every field, at any depth.
fn paths(fields: &[Field]) -> Vec<String> {
    let with_children = |field: &Field| {
        let name = field.name.value.clone();
        let below = paths(field.children()).into_iter();
        let below = Vec::from_iter(below.map(|path| format!("{name}.{path}")));
        [name].into_iter().chain(below)
    };
    fields.iter().flat_map(with_children).collect()
}
