//! Small pieces of Rust that the emitters share.

use proc_macro2::{Ident, Literal as Token, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::ir::{Argument, Home, Hook, Literal};

/// An identifier. `resolve` has checked every name that comes from a definition.
pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub(super) fn count(number: u32) -> Token {
    Token::u32_unsuffixed(number)
}

pub(super) fn slice(items: impl IntoIterator<Item = impl ToTokens>) -> TokenStream {
    let items = items.into_iter();
    quote!(&[#(#items),*])
}

pub(super) fn strings(items: &[impl ToString]) -> TokenStream {
    slice(items.iter().map(ToString::to_string))
}

/// A slice, or nothing where it would be empty.
pub(super) fn nonempty(items: impl IntoIterator<Item = impl ToTokens>) -> Option<TokenStream> {
    let mut items = items.into_iter().peekable();
    items.peek().is_some().then(|| slice(items))
}

pub(super) fn always(value: impl ToTokens) -> Option<TokenStream> {
    Some(value.into_token_stream())
}

pub(super) fn some(value: Option<impl ToTokens>) -> Option<TokenStream> {
    value.map(|value| quote!(Some(#value)))
}

pub(super) fn flag(is_set: bool) -> Option<TokenStream> {
    is_set.then(|| quote!(true))
}

/// A struct expression. `fields` lists all of them, and those with no value come from the constant `base`.
pub(super) fn structure(
    name: &str,
    base: &str,
    fields: &[(&str, Option<TokenStream>)],
) -> TokenStream {
    let (name, base) = (ident(name), ident(base));
    let given = given(fields);
    let rest = fields
        .iter()
        .any(|(_, value)| value.is_none())
        .then(|| quote!(..#name::#base));
    quote!(#name { #given #rest })
}

/// The fields of a struct expression that have a value, each with its comma.
pub(super) fn given(fields: &[(&str, Option<TokenStream>)]) -> TokenStream {
    let given = fields.iter().filter_map(|(field, value)| {
        let (field, value) = (ident(field), value.as_ref()?);
        Some(quote!(#field: #value,))
    });
    given.collect()
}

/// A variant with no fields of one of the model's enums.
pub(super) fn variant(name: &str, value: impl std::fmt::Debug) -> TokenStream {
    let (name, variant) = (ident(name), ident(&format!("{value:?}")));
    quote!(#name::#variant)
}

/// Appends `.method()` to a builder if `is_set`.
pub(super) fn call_if(builder: &mut TokenStream, method: &str, is_set: bool) {
    call_with(builder, method, is_set.then(TokenStream::new));
}

/// Appends `.method(argument)` to a builder if there is an argument.
pub(super) fn call_with(builder: &mut TokenStream, method: &str, argument: Option<impl ToTokens>) {
    if let Some(argument) = argument {
        let method = ident(method);
        builder.extend(quote!(.#method(#argument)));
    }
}

pub(super) fn literal(literal: &Literal) -> TokenStream {
    match literal {
        Literal::String(text) => quote!(Literal::String(#text)),
        Literal::Bool(flag) => quote!(Literal::Bool(#flag)),
        Literal::Json(json) => {
            let text = json.to_string();
            quote!(Literal::Json(#text))
        }
        Literal::Int(number) => {
            let number = Token::i64_unsuffixed(*number);
            quote!(Literal::Int(#number))
        }
        Literal::Float(number) => {
            let number = Token::f64_unsuffixed(*number);
            quote!(Literal::Float(#number))
        }
    }
}

/// The function itself, or a closure that passes it its constants.
pub(super) fn hook(hook: &Hook) -> TokenStream {
    let home = ident(match hook.home {
        Home::Product => "hooks",
        Home::BuiltIn => crate::ir::BUILT_IN,
        Home::Platform(platform) => platform.folder(),
        Home::Rest => "rest",
    });
    let function = ident(&hook.function);
    if hook.arguments.is_empty() {
        return quote!(#home::#function);
    }
    let parameters: Vec<_> = hook
        .signature
        .parameters()
        .iter()
        .map(|(name, _)| ident(name))
        .collect();
    let arguments = hook.arguments.iter().map(argument);
    quote!(|#(#parameters),*| #home::#function(#(#parameters,)* #(#arguments),*))
}

fn argument(value: &Argument) -> TokenStream {
    match value {
        Argument::String(text) => quote!(#text),
        Argument::Bool(flag) => quote!(#flag),
        Argument::Int(number) => Token::i64_unsuffixed(*number).into_token_stream(),
        Argument::Float(number) => Token::f64_unsuffixed(*number).into_token_stream(),
        Argument::List(items) => slice(items.iter().map(argument)),
        Argument::Tuple(items) => {
            let items = items.iter().map(argument);
            quote!((#(#items,)*))
        }
    }
}
