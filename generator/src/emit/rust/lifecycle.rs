//! A resource's description: its schema header, its requests and its hooks.

use proc_macro2::TokenStream;
use quote::quote;

use super::attribute::leaf_type;
use super::syntax::{always, count, flag, hook, ident, nonempty, slice, some, strings, structure};
use crate::ir::{
    Create, FieldUpdate, Hooks, Identity, NestedQuery, NotFoundBody, Paging, Read, Resource,
    Template, Timeouts, Update, Wait, Write,
};

pub(super) fn resource(resource: &Resource) -> TokenStream {
    let lifecycle = &resource.lifecycle;
    described(
        "RestResource",
        &[
            ("schema", always(schema(resource))),
            ("service", always(quote!(&crate::SERVICE))),
            ("expander", always(ident("EXPAND"))),
            ("flattener", always(ident("FLATTEN"))),
            ("id", always(lifecycle.id.to_string())),
            (
                "import_forms",
                nonempty(lifecycle.import_forms.iter().map(Template::to_string)),
            ),
            (
                "lock",
                some(lifecycle.lock.as_ref().map(Template::to_string)),
            ),
            ("defaulted", nonempty(&lifecycle.defaulted)),
            ("long_form_project", flag(lifecycle.long_form_project)),
            ("deletion_policy", some(lifecycle.deletion_policy.as_ref())),
            ("create", always(create(&lifecycle.create))),
            ("read", optional(lifecycle.read.as_ref().map(read))),
            ("update", optional(lifecycle.update.as_ref().map(update))),
            (
                "field_updates",
                nonempty(lifecycle.field_updates.iter().map(field_update)),
            ),
            (
                "delete",
                optional(
                    lifecycle
                        .delete
                        .as_ref()
                        .map(|delete| request("Delete", delete, &[])),
                ),
            ),
            ("nested", some(lifecycle.nested.as_ref().map(nested))),
            ("hooks", hooks(&resource.hooks)),
            ("missing_hooks", nonempty(&resource.missing_hooks)),
        ],
    )
}

fn described(name: &str, fields: &[(&str, Option<TokenStream>)]) -> TokenStream {
    structure(name, "DEFAULT", fields)
}

/// A request that is absent is spelt out, as that is worth a reader's notice.
fn optional(request: Option<TokenStream>) -> Option<TokenStream> {
    some(request).or(Some(quote!(None)))
}

fn schema(resource: &Resource) -> TokenStream {
    let identity = resource.identity.as_ref();
    structure(
        "Schema",
        "EMPTY",
        &[
            ("name", always(&resource.type_name)),
            ("description", always(&resource.description)),
            (
                "version",
                (resource.schema_version > 0)
                    .then_some(resource.schema_version)
                    .map(count)
                    .and_then(always),
            ),
            ("attributes", always(ident("SCHEMA"))),
            ("timeouts", always(timeouts(resource.timeouts))),
            ("identity", identity.map(identity_members)),
            (
                "identity_version",
                identity.and_then(|identity| always(count(identity.version))),
            ),
            ("mutable_identity", flag(identity.is_some())),
            ("deprecated", some(resource.deprecation.as_ref())),
        ],
    )
}

fn timeouts(timeouts: Timeouts) -> TokenStream {
    let limit = |minutes: Option<u32>| {
        some(
            minutes
                .map(count)
                .map(|minutes| quote!(Duration::from_mins(#minutes))),
        )
    };
    structure(
        "Timeouts",
        "NONE",
        &[
            ("create", limit(timeouts.create)),
            ("read", None),
            ("update", limit(timeouts.update)),
            ("delete", limit(timeouts.delete)),
        ],
    )
}

fn identity_members(identity: &Identity) -> TokenStream {
    slice(identity.members.iter().map(|member| {
        let (name, ty) = (&member.name, leaf_type(&member.ty));
        let need = ident(if member.required {
            "required"
        } else {
            "optional"
        });
        quote!(IdentityAttribute::#need(#name, #ty))
    }))
}

fn method(method: crate::ir::Method) -> Option<TokenStream> {
    let variant = ident(&format!("{method:?}"));
    always(quote!(Method::#variant))
}

fn request(name: &str, write: &Write, rest: &[(&str, Option<TokenStream>)]) -> TokenStream {
    let common = [
        ("method", method(write.method)),
        ("url", always(write.url.to_string())),
        ("wait", write.wait.as_ref().map(wait)),
    ];
    described(name, &[&common, rest].concat())
}

fn create(create: &Create) -> TokenStream {
    let rest = [
        ("from_reply", nonempty(&create.from_reply)),
        ("deferred", nonempty(&create.deferred)),
        ("taint_on_failure", flag(create.taint_on_failure)),
        ("request_wrapper", some(create.request_wrapper.as_ref())),
    ];
    request("Create", &create.write, &rest)
}

fn read(read: &Read) -> TokenStream {
    described(
        "Read",
        &[
            ("method", method(read.method)),
            ("url", always(read.url.to_string())),
            ("response_wrapper", some(read.response_wrapper.as_ref())),
            ("paging", read.paging.as_ref().map(paging)),
            ("null_when_gone", flag(read.null_when_gone)),
            ("not_found_body", read.not_found_body.map(not_found_body)),
        ],
    )
}

fn not_found_body(body: NotFoundBody) -> TokenStream {
    match body {
        NotFoundBody::Json => quote!(NotFoundBody::Json),
        NotFoundBody::Any => quote!(NotFoundBody::Any),
    }
}

fn paging(paging: &Paging) -> TokenStream {
    match paging {
        Paging::Number { parameter, first } => {
            let first = count(*first);
            quote!(Paging::Number { parameter: #parameter, first: #first })
        }
        Paging::Offset { parameter } => quote!(Paging::Offset(#parameter)),
        Paging::Token { parameter, next } => {
            quote!(Paging::Token { parameter: #parameter, next: #next })
        }
        Paging::Url { next } => quote!(Paging::Url(#next)),
    }
}

fn update(update: &Update) -> TokenStream {
    let fields = update.fields.iter().map(|field| {
        let (name, mask) = (&field.name, strings(&field.mask));
        let constructor = ident(if field.sent { "new" } else { "mask_only" });
        quote!(UpdateField::#constructor(#name, #mask))
    });
    let rest = [
        ("wrapper", some(update.wrapper.as_ref())),
        ("mask", flag(update.mask)),
        ("send_empty_mask", flag(update.send_empty_mask)),
        ("changed_only", flag(update.changed_only)),
        ("merge_patch", flag(update.merge_patch)),
        ("content_type", some(update.content_type.as_ref())),
        ("fields", always(slice(fields))),
    ];
    request("Update", &update.write, &rest)
}

fn field_update(update: &FieldUpdate) -> TokenStream {
    let rest = [
        ("fields", always(strings(&update.fields))),
        ("fingerprint", some(update.fingerprint.as_ref())),
    ];
    request("FieldUpdate", &update.write, &rest)
}

fn wait(wait: &Wait) -> TokenStream {
    match wait {
        Wait::Operation {
            waiter,
            gives_object,
        } => {
            let waiter = hook(waiter);
            quote!(Wait::Operation(Operation { waiter: #waiter, gives_object: #gives_object }))
        }
        Wait::Poll {
            check,
            occurrences,
            ignore_failure,
        } => {
            let (check, occurrences) = (hook(check), count(*occurrences));
            quote!(Wait::Poll(Poll { check: #check, occurrences: #occurrences, ignore_failure: #ignore_failure }))
        }
    }
}

fn nested(query: &NestedQuery) -> TokenStream {
    described(
        "NestedQuery",
        &[
            ("keys", always(strings(&query.keys))),
            ("identity", always(strings(&query.identity))),
            ("list_of_ids", flag(query.list_of_ids)),
            ("modify_by_patch", flag(query.modify_by_patch)),
            ("mask", flag(query.mask)),
        ],
    )
}

fn hooks(hooks: &Hooks) -> Option<TokenStream> {
    let slots = hooks.slots.iter().map(|(slot, bound)| {
        let (slot, bound) = (
            ident(&heck::AsSnakeCase(format!("{slot:?}")).to_string()),
            slice(bound.iter().map(hook)),
        );
        quote!(#slot: #bound)
    });
    let upgraders = hooks.upgraders.iter().flat_map(|(from, bound)| {
        let from = count(*from);
        bound
            .iter()
            .map(hook)
            .map(move |upgrader| quote!((#from, #upgrader)))
    });
    let fields: Vec<_> = slots
        .chain(nonempty(upgraders).map(|upgraders| quote!(upgraders: #upgraders)))
        .collect();
    (!fields.is_empty()).then(|| quote!(Hooks { #(#fields,)* ..Hooks::DEFAULT }))
}
