//! The module of one object's IAM types.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::attribute::{attribute, described};
use super::source;
use super::syntax::{
    Syntax, always, flag, hook, ident, minutes, nonempty, option, private_static, slice, some,
    strings, structure, variant,
};
use crate::ir::{Iam, IamCall, IamTypes, Verbatim, VersionRequest};

/// A product's IAM modules, by path in the crate.
pub(super) fn files(policies: &[Iam]) -> impl Iterator<Item = (String, String)> {
    policies
        .iter()
        .map(|iam| (format!("src/iam/{}.rs", iam.module), module(iam)))
}

/// What the crate's root says of those modules. Each list of statics ends in a comma.
pub(super) struct Exports {
    pub modules: Option<TokenStream>,
    pub resources: TokenStream,
    pub data_sources: TokenStream,
}

pub(super) fn exports(policies: &[Iam]) -> Exports {
    let all: Vec<_> = policies.iter().map(|iam| ident(&iam.module)).collect();
    let looked_up = policies.iter().filter(|iam| iam.data_source);
    let looked_up = looked_up.map(|iam| ident(&iam.module));
    let audited = policies
        .iter()
        .filter(|iam| iam.types.audit_config.is_some());
    let audited = audited.map(|iam| ident(&iam.module));
    Exports {
        modules: (!all.is_empty()).then(|| quote!(pub mod iam { #(pub mod #all;)* })),
        resources: quote!(#(&iam::#all::BINDING, &iam::#all::MEMBER, &iam::#all::POLICY,)* #(&iam::#audited::AUDIT_CONFIG,)*),
        data_sources: quote!(#(&iam::#looked_up::DATA_SOURCE,)*),
    }
}

fn module(iam: &Iam) -> String {
    let IamTypes {
        audit_config,
        binding,
        member,
        policy,
    } = &iam.types;
    let parent = private_static("PARENT", "Parent", parent(iam));
    let data_source = iam
        .data_source
        .then(|| quote!(pub static DATA_SOURCE: iam::Lookup = iam::Lookup::new(#policy, &PARENT);));
    let audit_config = audit_config.as_ref().map(|name| {
        quote!(pub static AUDIT_CONFIG: iam::AuditConfig = iam::AuditConfig::new(#name, &PARENT);)
    });
    let items = quote! {
        use tfsmith_google::iam::{self, Call, Parent};

        pub static BINDING: iam::Binding = iam::Binding::new(#binding, &PARENT);
        pub static MEMBER: iam::Member = iam::Member::new(#member, &PARENT);
        pub static POLICY: iam::Policy = iam::Policy::new(#policy, &PARENT);
        #audit_config
        #data_source
    };
    source::module(
        &format!("The IAM policy of a `{}`.", iam.parent_type),
        source::items(items).chain([parent.into()]),
    )
}

fn parent(iam: &Iam) -> Expr {
    let attributes = iam
        .fields
        .iter()
        .map(|field| described(attribute(field, None), field));
    let unless = |is_usual: bool| (!is_usual).then(|| false.expression());
    let fields = [
        ("service", always(quote!(&crate::SERVICE))),
        ("path", always(iam.path.to_string())),
        ("attributes", always(slice(attributes))),
        ("name_attribute", always(&iam.name_attribute)),
        ("stores_path", unless(iam.stores_path)),
        ("forms", always(strings(&iam.forms))),
        ("verbatim", some(iam.verbatim.as_ref().map(verbatim))),
        ("get", always(call(&iam.get))),
        ("set", always(call(&iam.set))),
        (
            "version_request",
            some(iam.version_request.map(version_request)),
        ),
        ("version", some(iam.version)),
        ("wrapped", unless(iam.wrapped)),
        ("update_mask", flag(iam.update_mask)),
        ("audited", flag(iam.types.audit_config.is_some())),
        ("empties_without_etag", flag(iam.empties_without_etag)),
        ("batched", flag(iam.batched)),
        ("bills_project", unless(!iam.unbilled)),
        ("lock", some(iam.lock.as_ref())),
        ("decoders", nonempty(iam.decoders.iter().map(hook))),
        ("encoders", nonempty(iam.encoders.iter().map(hook))),
        ("create_timeout", some(iam.create_minutes.map(minutes))),
        ("upgraders", nonempty(iam.upgraders.iter().map(hook))),
        ("retry", nonempty(iam.retry.iter().map(hook))),
        ("abort", nonempty(iam.abort.iter().map(hook))),
        ("deprecated", some(iam.deprecation.as_ref())),
        ("missing_hooks", nonempty(&iam.missing_hooks)),
    ];
    structure("Parent", "DEFAULT", fields)
}

fn verbatim(verbatim: &Verbatim) -> TokenStream {
    let Verbatim {
        takes_forms,
        stores_defaults,
        id,
    } = verbatim;
    let id = option(id.as_ref().map(ToString::to_string));
    quote!(iam::Verbatim { takes_forms: #takes_forms, stores_defaults: #stores_defaults, id: #id })
}

fn call(IamCall { method, suffix }: &IamCall) -> TokenStream {
    let method = variant("Method", method);
    quote!(Call(#method, #suffix))
}

fn version_request(request: VersionRequest) -> TokenStream {
    match request {
        VersionRequest::Body => quote!(iam::VersionRequest::Body),
        VersionRequest::Query { parameter } => quote!(iam::VersionRequest::Query(#parameter)),
    }
}
