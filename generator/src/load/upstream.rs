//! Reads an `upstream.yaml`, and holds it against the product that it is about.

use super::folder::Folder;
use super::specs::Definition;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, Upstream};
use crate::diagnostic::{Diagnostics, Source};
use crate::model::path;
use crate::read::{self, Entry, Node};

/// Reads a platform's file.
pub(crate) fn parse_upstream(source: &Source, diagnostics: &mut Diagnostics) -> Upstream {
    let file = read::parse(source, diagnostics).unwrap_or_default();
    decode(&file, diagnostics)
}

/// A product's built-in file with the user's facts laid over it, and the user's file alone.
pub(super) fn load(
    own: &Folder,
    built_in: Option<&Folder>,
    definition: &Definition,
    diagnostics: &mut Diagnostics,
) -> (Upstream, Upstream) {
    let [file, built_in] = [Some(own), built_in].map(|folder| {
        let name = folder?.find_yaml("upstream", diagnostics)?;
        folder?.yaml(name, diagnostics)
    });
    let (file, built_in) = (file.unwrap_or_default(), built_in.unwrap_or_default());
    let (own, mut merged) = (decode(&file, diagnostics), decode(&built_in, diagnostics));
    if file.get("operation_waiter").is_some() {
        merged.operation_waiter = own.operation_waiter.clone();
    }
    // The mistakes in the file have been reported.
    let mut decoder = Decoder {
        diagnostics: &mut Diagnostics::default(),
        strict: true,
    };
    for Entry { key, value } in file.get("resources").map_or(&[][..], Node::entries) {
        let resource = merged.resources.entry(key.value.clone()).or_default();
        resource.merge(value, &mut decoder);
    }
    check_names(&file, &built_in, &merged, definition, diagnostics);
    (merged, own)
}

/// The built-in file serves many releases of a product, so what it names may be absent from one.
fn check_names(
    file: &Node,
    built_in: &Node,
    upstream: &Upstream,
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
