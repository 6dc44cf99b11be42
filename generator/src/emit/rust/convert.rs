//! One line of an expander, and one of a flattener.

use quote::quote;
use syn::Expr;

use super::syntax::{Syntax, always, call, call_if, call_with, hook, literal, slice};
use crate::ir::{Field, Kind, Leaf, Reading, Variant};

/// `children` names the expander of the field's object.
pub(super) fn expand(field: &Field, children: Option<Expr>) -> Option<Expr> {
    let sending = field.send.as_ref()?;
    let mut line = match sending.as_number {
        true => call(&["Expand", "json_text"], names(field)),
        false => constructor("Expand", field, children),
    };
    call_with(&mut line, "with", sending.hook.as_ref().map(hook));
    call_with(&mut line, "keys_with", sending.key_hook.as_ref().map(hook));
    call_if(&mut line, "send_empty", sending.even_empty);
    call_if(&mut line, "nullable", sending.nullable);
    call_if(&mut line, "allow_empty_object", sending.allow_empty_object);
    call_if(&mut line, "write_only", field.write_only);
    Some(line)
}

/// `children` names the flattener of the field's object.
pub(super) fn flatten(field: &Field, children: Option<Expr>) -> Option<Expr> {
    match &field.read {
        Reading::Nowhere => None,
        Reading::KnownKeys => Some(call(&["Flatten", "known_keys"], names(field))),
        Reading::State { fallback } => {
            let mut line = call(&["Flatten", "unread"], always(&field.name));
            call_with(&mut line, "or", fallback.as_ref().map(literal));
            Some(line)
        }
        Reading::Reply {
            hook: custom,
            allow_empty_object,
        } => {
            let mut line = constructor("Flatten", field, children);
            call_with(&mut line, "with", custom.as_ref().map(hook));
            call_if(&mut line, "allow_empty_object", *allow_empty_object);
            Some(line)
        }
    }
}

/// Both directions name their constructors alike.
fn constructor(ty: &str, field: &Field, children: Option<Expr>) -> Expr {
    if let Some(Variant::Fields(tags)) = &field.variant {
        let tags = slice(tags.iter().map(|(key, tag)| {
            let tag = literal(tag);
            quote!((#key, #tag))
        }));
        let arguments = [always(&field.name), Some(tags), children];
        return call(&[ty, "variant"], arguments.into_iter().flatten());
    }
    let (constructor, key) = match &field.kind {
        _ if field.leaf() == Some(&Leaf::Json) => ("json_text", None),
        Kind::Value { .. } | Kind::List { .. } | Kind::Nested { leaf: Some(_), .. } => {
            ("value", None)
        }
        Kind::Object { .. } => ("object", None),
        Kind::Inline { .. } => ("inline", None),
        Kind::Objects { .. } | Kind::Nested { .. } => ("objects", None),
        Kind::Keyed { fields, .. } => ("keyed", fields.first().and_then(|key| always(&key.name))),
    };
    call(&[ty, constructor], names(field).chain(key).chain(children))
}

fn names(field: &Field) -> impl Iterator<Item = Expr> {
    [&field.name, &field.json_name]
        .into_iter()
        .map(Syntax::expression)
}
