//! A resource's description: its schema header, its requests and its hooks.

use quote::quote;
use syn::Expr;

use super::attribute::leaf_type;
use super::operation::operation;
use super::syntax::{
    Syntax, always, call, flag, given, hook, minutes, nonempty, option, path, reference, slice,
    some, strings, structure, updated, variant,
};
use crate::ir::{
    Changes, Condition, FieldUpdate, Hook, Hooks, Identity, NestedQuery, Readiness, Resource,
    Template, Timeouts, Typing, api,
};

pub(super) fn resource(resource: &Resource) -> Expr {
    let lifecycle = &resource.lifecycle;
    described(
        "RestResource",
        [
            ("schema", always(schema(resource))),
            ("service", always(reference(path(&["crate", "SERVICE"])))),
            ("server", some(lifecycle.server.as_ref())),
            (
                "headers",
                nonempty(
                    lifecycle
                        .headers
                        .iter()
                        .map(|(name, value)| quote!((#name, #value))),
                ),
            ),
            ("expander", always(path(&["EXPAND"]))),
            ("flattener", always(path(&["FLATTEN"]))),
            ("id", always(lifecycle.id.to_string())),
            ("own_id", some(lifecycle.own_id.as_ref())),
            (
                "import_forms",
                nonempty(lifecycle.import_forms.iter().map(Template::to_string)),
            ),
            (
                "lock",
                some(lifecycle.lock.as_ref().map(Template::to_string)),
            ),
            ("defaulted", nonempty(&lifecycle.defaulted)),
            ("short_names", flag(lifecycle.short_names)),
            ("spares_owner", flag(lifecycle.spares_owner)),
            ("deletion_policy", some(lifecycle.deletion_policy.as_ref())),
            ("always_updates", flag(lifecycle.always_updates)),
            (
                "creation",
                lifecycle.creation.map(|own| variant("Creation", own)),
            ),
            ("create", always(operation(&lifecycle.create))),
            ("read", optional(lifecycle.read.as_ref().map(operation))),
            ("update", optional(lifecycle.update.as_ref().map(operation))),
            (
                "field_updates",
                nonempty(lifecycle.field_updates.iter().map(field_update)),
            ),
            ("delete", optional(lifecycle.delete.as_ref().map(operation))),
            ("from_reply", nonempty(&lifecycle.from_reply)),
            ("deferred", nonempty(&lifecycle.deferred)),
            ("shown_once", nonempty(&lifecycle.shown_once)),
            ("task", some(lifecycle.task.as_ref().map(task))),
            (
                "readiness",
                some(lifecycle.readiness.as_ref().map(readiness)),
            ),
            (
                "gone_when",
                nonempty(lifecycle.gone_when.iter().map(condition)),
            ),
            ("taint_on_failure", flag(lifecycle.taint_on_failure)),
            ("null_when_gone", flag(lifecycle.null_when_gone)),
            (
                "not_found_body",
                (lifecycle.not_found_body).map(|body| variant("NotFoundBody", body)),
            ),
            ("changes", lifecycle.changes.as_ref().map(changes)),
            ("nested", some(lifecycle.nested.as_ref().map(nested))),
            ("hooks", hooks(&resource.hooks)),
            ("missing_hooks", nonempty(&resource.missing_hooks)),
        ],
    )
}

fn described<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, Option<Expr>)>) -> Expr {
    structure(name, "DEFAULT", fields)
}

/// A request that is absent is spelt out, as that is worth a reader's notice.
fn optional(request: Option<Expr>) -> Option<Expr> {
    always(option(request))
}

fn schema(resource: &Resource) -> Expr {
    let identity = resource.identity.as_ref();
    structure(
        "Schema",
        "EMPTY",
        [
            ("name", always(&resource.type_name)),
            ("description", always(&resource.description)),
            ("typing", typing(resource)),
            (
                "version",
                (resource.schema_version > 0)
                    .then_some(resource.schema_version)
                    .and_then(always),
            ),
            ("attributes", always(path(&["SCHEMA"]))),
            ("timeouts", always(timeouts(resource.timeouts))),
            ("identity", identity.map(identity_members)),
            (
                "identity_version",
                identity.and_then(|identity| always(identity.version)),
            ),
            ("mutable_identity", flag(identity.is_some())),
            ("deprecated", some(resource.deprecation.as_ref())),
        ],
    )
}

pub(super) fn typing(resource: &Resource) -> Option<Expr> {
    (resource.typing != Typing::default()).then(|| variant("Typing", resource.typing))
}

fn timeouts(timeouts: Timeouts) -> Expr {
    let mut limits = Vec::from(
        timeouts
            .by_key()
            .map(|(key, limit)| (key, some(limit.map(minutes)))),
    );
    limits.push(("default", None));
    structure("Timeouts", "NONE", limits)
}

fn identity_members(identity: &Identity) -> Expr {
    slice(identity.members.iter().map(|member| {
        let need = if member.required {
            "required"
        } else {
            "optional"
        };
        let arguments = [member.name.as_str().expression(), leaf_type(&member.ty)];
        call(&["IdentityAttribute", need], arguments)
    }))
}

fn changes(changes: &Changes) -> Expr {
    let fields = changes.fields.iter().map(|field| {
        let constructor = if field.sent { "new" } else { "mask_only" };
        let arguments = [field.name.as_str().expression(), strings(&field.mask)];
        call(&["UpdateField", constructor], arguments)
    });
    described(
        "Changes",
        [
            ("mask", flag(changes.mask)),
            ("send_empty_mask", flag(changes.send_empty_mask)),
            ("changed_only", flag(changes.changed_only)),
            ("fields", always(slice(fields))),
        ],
    )
}

fn field_update(update: &FieldUpdate) -> Expr {
    described(
        "FieldUpdate",
        [
            ("operation", always(operation(&update.operation))),
            ("fields", always(strings(&update.fields))),
            ("fingerprint", some(update.fingerprint.as_ref())),
            ("only_for", some(update.only_for.as_ref())),
        ],
    )
}

fn task(task: &api::Task) -> Expr {
    let task = described(
        "Task",
        [
            (
                "writes",
                nonempty(task.writes.iter().map(|own| variant("Write", own))),
            ),
            ("found_at", nonempty(&task.found_at)),
            ("url", some(task.url.as_ref())),
            ("id", always(&task.id)),
            ("link", some(task.link.as_ref())),
            ("status", always(&task.status)),
            ("succeeded", nonempty(&task.succeeded)),
            ("failed", nonempty(&task.failed)),
            ("message", some(task.message.as_ref())),
            ("result", some(task.result.as_ref())),
        ],
    );
    reference(task)
}

fn readiness(
    Readiness {
        path,
        pending,
        failed,
    }: &Readiness,
) -> Expr {
    let (pending, failed) = (strings(pending), strings(failed));
    quote!(Readiness { path: #path, pending: #pending, failed: #failed }).expression()
}

fn condition(Condition { path, values }: &Condition) -> Expr {
    let values = strings(values);
    quote!(Condition { path: #path, values: #values }).expression()
}

fn nested(query: &NestedQuery) -> Expr {
    described(
        "NestedQuery",
        [
            ("keys", always(strings(&query.keys))),
            ("identity", always(strings(&query.identity))),
            ("list_of_ids", flag(query.list_of_ids)),
            ("item", some(query.item.as_ref())),
            ("modify_by_patch", flag(query.modify_by_patch)),
            ("mask", flag(query.mask)),
            ("hooks_see_parent", flag(query.hooks_see_parent)),
        ],
    )
}

fn hooks(hooks: &Hooks) -> Option<Expr> {
    let name = |slot| heck::AsSnakeCase(format!("{slot:?}")).to_string();
    let names = Vec::from_iter(hooks.slots.keys().map(name));
    let bound = (hooks.slots.values()).map(|bound| always(slice(bound.iter().map(hook))));
    let fields = given(names.iter().map(String::as_str).zip(bound).chain([
        ("upgraders", upgraders(&hooks.upgraders)),
        ("identity_upgraders", upgraders(&hooks.identity_upgraders)),
    ]));
    (!fields.is_empty()).then(|| updated(&["Hooks"], fields, Some(path(&["Hooks", "DEFAULT"]))))
}

fn upgraders(by_version: &[(u32, Vec<Hook>)]) -> Option<Expr> {
    nonempty(by_version.iter().flat_map(|(from, bound)| {
        let from = from.expression();
        (bound.iter().map(hook)).map(move |upgrader| quote!((#from, #upgrader)))
    }))
}
