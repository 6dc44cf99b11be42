//! Reads an `upstream.yaml`, and holds it against the product that it is about.

use super::Inputs;
use super::specs::Definition;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, Upstream};
use crate::diagnostic::{Diagnostics, Source, Sources};
use crate::model::path;
use crate::read::{self, Entry, Node};

/// Reads a platform's file.
pub(crate) fn parse_upstream(source: &Source, diagnostics: &mut Diagnostics) -> Upstream {
    let file = read::parse(source, diagnostics).unwrap_or_default();
    decode(&file, diagnostics)
}

/// Reads the file of the product in `folder`.
pub(super) fn load(
    source: &Source,
    definition: &Definition,
    folder: &str,
    inputs: &Inputs,
    diagnostics: &mut Diagnostics,
) -> Upstream {
    let file = read::parse(source, diagnostics).unwrap_or_default();
    let upstream = decode(&file, diagnostics);
    let built_in = built_in(inputs, folder).unwrap_or_default();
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
        let extra = upstream
            .resources
            .get(name.as_str())
            .into_iter()
            .map(|own| &own.extra_fields);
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
    upstream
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

/// The built-in file serves many releases of a product, so what it names may be absent from one.
fn built_in(inputs: &Inputs, folder: &str) -> Option<Node> {
    let text = inputs
        .fallback_hooks
        .as_ref()?
        .text(&format!("{folder}/upstream.yaml"));
    read::parse(
        &Sources::default().add("", text.ok()?),
        &mut Diagnostics::default(),
    )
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
