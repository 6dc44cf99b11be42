//! One line of a schema table.

use syn::Expr;

use super::syntax::{Syntax, call, call_if, call_with, hook, literal, nonempty, path, reference};
use crate::ir::{Field, Kind, Leaf, Presence};

/// An attribute, all but its description. `block` names the table of its children.
pub(super) fn attribute(field: &Field, block: Option<Expr>) -> Expr {
    let mut line = constructor(field, block);
    call_if(&mut line, "required", field.presence == Presence::Required);
    call_if(&mut line, "computed", field.presence == Presence::Computed);
    call_if(
        &mut line,
        "optional_computed",
        field.presence == Presence::OptionalComputed,
    );
    call_if(&mut line, "force_new", field.force_new);
    call_if(&mut line, "sensitive", field.sensitive);
    call_if(&mut line, "write_only", field.write_only);
    call_if(&mut line, "as_attribute", field.as_attribute);
    call_if(&mut line, "variant", field.variant.is_some());
    if let Some(exact) = &field.exact {
        call_if(&mut line, "stable", exact.stable);
        call_if(&mut line, "unread", exact.unread);
        call_if(&mut line, "once_set", exact.once_set && field.force_new);
        call_if(&mut line, "list_key", exact.list_key);
        call_if(&mut line, "checks_entries", field.checks_entries());
        call_if(
            &mut line,
            "nullable",
            field.send.as_ref().is_some_and(|send| send.nullable),
        );
        let default = exact.server_default.as_ref().map(literal);
        call_with(&mut line, "server_default", default.map(reference));
    }
    call_with(&mut line, "default", field.default.as_ref().map(literal));
    if let Some(collection) = field.collection() {
        call_with(&mut line, "min_items", collection.min);
        call_with(&mut line, "max_items", collection.max);
        call_with(&mut line, "set_key", collection.set_key.as_ref().map(hook));
    }
    call_with(&mut line, "allowed", nonempty(&field.allowed));
    let checks = field.checks.iter().filter_map(|check| check.hook.as_ref());
    call_with(&mut line, "validate", nonempty(checks.map(hook)));
    call_with(&mut line, "suppress", field.suppress.as_ref().map(hook));
    let sees_unknown = (field.suppress.as_ref()).is_some_and(|hook| hook.sees_unknown);
    call_if(&mut line, "suppress_sees_unknown", sees_unknown);
    call_with(&mut line, "normalize", field.normalize.as_ref().map(hook));
    call_with(
        &mut line,
        "conflicts_with",
        nonempty(&field.groups.conflicts_with),
    );
    call_with(
        &mut line,
        "exactly_one_of",
        nonempty(&field.groups.exactly_one_of),
    );
    call_with(
        &mut line,
        "at_least_one_of",
        nonempty(&field.groups.at_least_one_of),
    );
    call_with(
        &mut line,
        "required_with",
        nonempty(&field.groups.required_with),
    );
    call_with(&mut line, "deprecated", field.deprecation.as_ref());
    line
}

pub(super) fn described(mut attribute: Expr, field: &Field) -> Expr {
    let description = Some(&field.description).filter(|text| !text.is_empty());
    call_with(&mut attribute, "describe", description);
    attribute
}

fn constructor(field: &Field, block: Option<Expr>) -> Expr {
    let is_set = field.collection().is_some_and(|collection| collection.set);
    let (constructor, content) = match &field.kind {
        Kind::Value { ty } => match ty {
            Leaf::String | Leaf::Json | Leaf::Enum(_) => ("string", None),
            Leaf::Int => ("int", None),
            Leaf::Float => ("float", None),
            Leaf::Bool => ("bool", None),
            Leaf::Map => ("map", None),
        },
        Kind::List { item, .. } if is_set => ("set", Some(reference(leaf_type(item)))),
        Kind::List { item, .. } => ("list", Some(reference(leaf_type(item)))),
        Kind::Nested { layers, leaf, .. } => {
            let core = (leaf.as_ref()).map_or_else(|| call(&["Type", "Object"], block), leaf_type);
            let around = |inner, layer| call(&["Type", &format!("{layer:?}")], [reference(inner)]);
            ("new", Some(layers.iter().rfold(core, around)))
        }
        Kind::Keyed { .. } if field.exact.is_some() => ("keyed", block),
        Kind::Object { .. } if !field.unlimited => ("block", block),
        _ if is_set => ("block_set", block),
        _ => ("block_list", block),
    };
    let name = field.name.as_str().expression();
    call(
        &["Attribute", constructor],
        [name].into_iter().chain(content),
    )
}

pub(super) fn leaf_type(leaf: &Leaf) -> Expr {
    match leaf {
        Leaf::String | Leaf::Json | Leaf::Enum(_) => path(&["Type", "String"]),
        Leaf::Int => path(&["Type", "Int"]),
        Leaf::Float => path(&["Type", "Float"]),
        Leaf::Bool => path(&["Type", "Bool"]),
        Leaf::Map => call(&["Type", "Map"], [reference(leaf_type(&Leaf::String))]),
    }
}
