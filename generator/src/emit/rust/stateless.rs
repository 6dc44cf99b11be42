//! List resources, actions and ephemeral resources.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Item, parse_quote};

use super::lifecycle::typing;
use super::lookups::listing;
use super::syntax::{always, hook, ident, nonempty, public_static, reference, some, structure};
use super::tables::Tables;
use crate::ir::{Lease, Lifetime, Member, Product, Query, Resource, Role};

/// The fields of `PRODUCT` that list them.
pub(super) fn exports(product: &Product) -> TokenStream {
    let statics = |name: &str, has: fn(&Resource) -> bool, handwritten: &[String]| {
        let name = ident(name);
        let modules = product
            .types()
            .filter(|own| has(own))
            .map(|own| ident(&own.module));
        let handwritten = handwritten.iter().map(|own| ident(own));
        quote!(&[#(&resources::#modules::#name,)* #(&self::hooks::#handwritten,)*])
    };
    let own = &product.handwritten;
    let lists = statics("QUERY", |own| own.list_resource.is_some(), &[]);
    let actions = statics("ACTION", |own| own.role == Role::Action, &own.actions);
    let ephemeral = statics(
        "EPHEMERAL",
        |own| matches!(own.role, Role::Ephemeral(_)),
        &own.ephemeral_resources,
    );
    quote!(lists: #lists, actions: #actions, ephemeral_resources: #ephemeral,)
}

/// The static that a module has beside `RESOURCE`, if any.
pub(super) fn items(resource: &Resource, tables: &mut Tables) -> Option<Item> {
    Some(match &resource.role {
        Role::Resource => query(resource, resource.list_resource.as_ref()?, tables),
        Role::Action => parse_quote!(
            pub static ACTION: RestAction = RestAction(&RESOURCE);
        ),
        Role::Ephemeral(lease) => ephemeral(lease),
    })
}

fn query(resource: &Resource, query: &Query, tables: &mut Tables) -> Item {
    let [attributes, filters] = tables.queried(&query.fields);
    let schema = [
        ("name", always(&resource.type_name)),
        ("typing", typing(resource)),
        ("attributes", always(attributes)),
        ("description", None),
    ];
    let listing = listing(&query.listing);
    let members = query.identity.iter().map(|(name, member)| match member {
        Member::At(path) => quote!((#name, Member::At(#path))),
        Member::Always(text) => quote!((#name, Member::Always(#text))),
    });
    let fields = [
        ("resource", always(quote!(&RESOURCE))),
        ("schema", always(structure("Schema", "EMPTY", schema))),
        ("filters", always(filters)),
        ("listing", always(reference(listing))),
        ("broad_url", some(query.broad_url.as_ref())),
        ("identity", nonempty(members)),
        ("pre_list", nonempty(query.pre_list.iter().map(hook))),
        (
            "item_decoder",
            nonempty(query.item_decoder.iter().map(hook)),
        ),
    ];
    public_static("QUERY", "Query", structure("Query", "DEFAULT", fields))
}

fn ephemeral(lease: &Lease) -> Item {
    let lifetime = lease.lifetime.as_ref().map(|lifetime| match lifetime {
        Lifetime::For(path) => quote!(Lifetime::For(#path)),
        Lifetime::Until(path) => quote!(Lifetime::Until(#path)),
    });
    let fields = [
        ("description", always(quote!(&RESOURCE))),
        ("lifetime", some(lifetime)),
        ("renewable", some(lease.renewable.as_ref())),
    ];
    let ephemeral = structure("Ephemeral", "DEFAULT", fields);
    public_static("EPHEMERAL", "Ephemeral", ephemeral)
}
