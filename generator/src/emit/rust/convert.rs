//! One line of an expander, and one of a flattener.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::{call_if, call_with, hook, literal, slice};
use crate::ir::{Field, Kind, Leaf, Reading, Variant};

/// `children` names the expander of the field's object.
pub(super) fn expand(field: &Field, children: Option<&TokenStream>) -> Option<TokenStream> {
    let sending = field.send.as_ref()?;
    let Field {
        name, json_name, ..
    } = field;
    let constructor = match sending.as_number {
        true => quote!(json_text(#name, #json_name)),
        false => constructor(field, children),
    };
    let mut line = quote!(Expand::#constructor);
    call_with(&mut line, "with", sending.hook.as_ref().map(hook));
    call_with(&mut line, "keys_with", sending.key_hook.as_ref().map(hook));
    call_if(&mut line, "send_empty", sending.even_empty);
    call_if(&mut line, "nullable", sending.nullable);
    call_if(&mut line, "allow_empty_object", sending.allow_empty_object);
    call_if(&mut line, "write_only", field.write_only);
    Some(line)
}

/// `children` names the flattener of the field's object.
pub(super) fn flatten(field: &Field, children: Option<&TokenStream>) -> Option<TokenStream> {
    let Field {
        name, json_name, ..
    } = field;
    match &field.read {
        Reading::Nowhere => None,
        Reading::KnownKeys => Some(quote!(Flatten::known_keys(#name, #json_name))),
        Reading::State { fallback } => {
            let mut line = quote!(Flatten::unread(#name));
            call_with(&mut line, "or", fallback.as_ref().map(literal));
            Some(line)
        }
        Reading::Reply {
            hook: custom,
            allow_empty_object,
        } => {
            let constructor = constructor(field, children);
            let mut line = quote!(Flatten::#constructor);
            call_with(&mut line, "with", custom.as_ref().map(hook));
            call_if(&mut line, "allow_empty_object", *allow_empty_object);
            Some(line)
        }
    }
}

/// Both directions name their constructors alike.
fn constructor(field: &Field, children: Option<&TokenStream>) -> TokenStream {
    let Field {
        name, json_name, ..
    } = field;
    if let Some(Variant::Fields(tags)) = &field.variant {
        let tags = slice(tags.iter().map(|(key, tag)| {
            let tag = literal(tag);
            quote!((#key, #tag))
        }));
        return quote!(variant(#name, #tags, #children));
    }
    match &field.kind {
        _ if field.leaf() == Some(&Leaf::Json) => quote!(json_text(#name, #json_name)),
        Kind::Value { .. } | Kind::List { .. } | Kind::Nested { leaf: Some(_), .. } => {
            quote!(value(#name, #json_name))
        }
        Kind::Object { .. } => quote!(object(#name, #json_name, #children)),
        Kind::Inline { .. } => quote!(inline(#name, #json_name, #children)),
        Kind::Objects { .. } | Kind::Nested { .. } => quote!(objects(#name, #json_name, #children)),
        Kind::Keyed { fields, .. } => {
            let key = fields.first().map(|key| &key.name);
            quote!(keyed(#name, #json_name, #key, #children))
        }
    }
}
