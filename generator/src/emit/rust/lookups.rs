//! A resource's data sources.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::lifecycle::typing;
use super::operation::operation;
use super::syntax::{always, flag, hook, ident, minutes, nonempty, option, slice, some, structure};
use super::tables::Tables;
use crate::ir::{DataSource, ListDataSource, Listing, Resource};

/// The paths of their statics, from the crate's root.
pub(super) fn statics(resource: &Resource) -> impl Iterator<Item = TokenStream> {
    let module = ident(&resource.module);
    let one = (resource.data_source.is_some()).then(|| quote!(resources::#module::DATA_SOURCE));
    let list = (resource.list_data_source.is_some()).then(|| quote!(resources::#module::LIST));
    one.into_iter().chain(list)
}

pub(super) fn items(resource: &Resource, tables: &mut Tables) -> TokenStream {
    let one = (resource.data_source.as_ref()).map(|source| one(resource, source, tables));
    let list = (resource.list_data_source.as_ref()).map(|source| list(resource, source, tables));
    quote!(#one #list)
}

fn one(resource: &Resource, source: &DataSource, tables: &mut Tables) -> TokenStream {
    let (attributes, flattener) = tables.looked_up(source);
    let schema = schema(resource, source, &attributes);
    let allow_missing = source.allow_missing.then(|| quote!(.allow_missing()));
    let keys = slice(source.by.iter().map(|(name, filter)| {
        let filter = option(filter.as_ref());
        quote!((#name, #filter))
    }));
    let by = (!source.by.is_empty()).then(|| quote!(.by(&LISTING, #keys)));
    let null_when_missing = (source.null_when_missing).then(|| quote!(.null_when_missing()));
    let id = source.id.iter();
    let unread = nonempty(&source.unread).into_iter();
    let hooks = [
        ("before_read", &source.before_read),
        ("custom_read", &source.custom_read),
        ("after_read", &source.after_read),
    ];
    let hooks = hooks.into_iter().filter_map(|(step, hooks)| {
        let (step, hooks) = (ident(step), nonempty(hooks.iter().map(hook))?);
        Some(quote!(.#step(#hooks)))
    });
    quote! {
        pub static DATA_SOURCE: Lookup = Lookup::new(&RESOURCE, #schema, #flattener,)
            #allow_missing #null_when_missing #by #(.id(#id))* #(.unread(#unread))* #(#hooks)*;
    }
}

fn list(resource: &Resource, list: &ListDataSource, tables: &mut Tables) -> TokenStream {
    let [attributes, filters, item] = tables.listed(&list.source);
    let (schema, listing) = (
        schema(resource, &list.source, &attributes),
        listing(&list.listing),
    );
    quote! {
        pub static LIST: ListLookup = ListLookup::new(&RESOURCE, &LISTING, #schema, #filters, &[Flatten::objects("items", "items", #item)]);
        static LISTING: Listing = #listing;
    }
}

fn schema(resource: &Resource, source: &DataSource, attributes: &Expr) -> TokenStream {
    let (name, description) = (&source.type_name, &resource.description);
    let typing = typing(resource).into_iter();
    let (limit, deprecation) = (
        source.read_minutes.into_iter().map(minutes),
        source.deprecation.iter(),
    );
    quote!(Schema {
        name: #name,
        description: #description,
        #(typing: #typing,)*
        attributes: #attributes,
        #(timeouts: Timeouts { read: Some(#limit), ..Timeouts::NONE },)*
        #(deprecated: Some(#deprecation),)*
        ..Schema::EMPTY
    })
}

pub(super) fn listing(listing: &Listing) -> Expr {
    let fields = [
        ("operation", always(operation(&listing.operation))),
        ("items", always(&listing.items)),
        ("guesses_items", flag(listing.guesses_items)),
        ("item", some(listing.item.as_ref())),
        ("pages_in_body", flag(listing.pages_in_body)),
        ("joined", nonempty(&listing.joined)),
    ];
    structure("Listing", "DEFAULT", fields)
}
