//! Holds what a hook declares, and the attributes that its constants name, against one resource.

use super::Use;
use super::call::whole_key;
use super::missing::{Cause, Missing};
use crate::diagnostic::nearest;
use crate::ir::{self, Field, Kind};
use crate::model::path;

/// One entry for each field that the resource lacks.
pub(super) fn misfits(used: &Use, fields: &[Field], more_fields: &[Field]) -> Vec<Missing> {
    let has = |path: &str| {
        [fields, more_fields]
            .iter()
            .any(|own| ir::attribute_at(own, path).is_some())
    };
    let Use { name, function, .. } = used;
    let attributes =
        (function.fields.iter().chain(&used.fields)).filter(|path| *path != "id" && !has(path));
    let json = function.json.iter().filter(|path| !has_json(fields, path));
    let misfit = |path: &String| Missing {
        name: whole_key(name),
        span: name.span,
        cause: Cause::Misfit {
            function: function.name.clone(),
            declared: function.span,
            field: path.clone(),
            similar: nearest(path, attribute_paths(fields)),
        },
    };
    attributes.chain(json).map(misfit).collect()
}

fn has_json(fields: &[Field], path: &str) -> bool {
    let (first, rest) = path::split_first(path);
    let holds_rest = |field: &Field| match &field.kind {
        // What lies inside a map or inside JSON text is not declared.
        Kind::Value {
            ty: ir::Leaf::Map | ir::Leaf::Json,
        }
        | Kind::Nested { .. } => true,
        _ => rest.is_empty() || has_json(field.children(), rest),
    };
    fields.iter().any(|field| match &field.variant {
        Some(ir::Variant::Fields(tags)) => {
            tags.iter().any(|(key, _)| key == path) || has_json(field.children(), path)
        }
        _ => field.json_name == first && holds_rest(field),
    })
}

fn attribute_paths(fields: &[Field]) -> Vec<String> {
    let with_children = |field: &Field| {
        let below = attribute_paths(field.children())
            .into_iter()
            .map(|below| path::join(&field.name, &below));
        below.chain([field.name.clone()]).collect::<Vec<_>>()
    };
    ir::attributes(fields)
        .into_iter()
        .flat_map(with_children)
        .collect()
}
