//! What exact typing adds to a resource: variants, what stays known in a plan, and the API's own id.

use serde_json::Value as Json;

use super::context::Context;
use super::keys::{is_output, type_of};
use super::names::snake_case;
use super::parent::Parent;
use crate::definition::{self as def, FieldType};
use crate::ir::{
    self, Argument, Check, Field, Kind, Leaf, Lifecycle, Literal, Presence, Reading, Rule,
    Signature, Template,
};
use crate::model::path;
use crate::model::template::placeholders;

pub(super) fn variant(
    cx: &mut Context,
    field: &def::Field,
    parent: &Parent,
) -> Option<ir::Variant> {
    let written = field.variant?;
    let has_fields = field.has_own_fields();
    let tags = field
        .tag
        .iter()
        .map(|(key, tag)| Some((key.clone(), literal(tag)?)));
    let tags: Option<Vec<_>> = tags.collect();
    let rules = [
        (
            !cx.conventions.is_exact(),
            "a variant needs `typing: exact` in its product",
        ),
        (
            field.required.is_true()
                || field.default_from_api.is_true()
                || field.default_value.is_some(),
            "a variant is not `required`, and has no default: exactly one of them must be set",
        ),
        (
            field.flatten_object.is_true() || parent.is_flattened,
            "a variant cannot be flattened, or lie in an object that is",
        ),
        (
            has_fields && type_of(field) != FieldType::NestedObject,
            "`variant: fields` is for a NestedObject",
        ),
        (
            tags.is_none(),
            "the value of a `tag` is text, a number or a boolean",
        ),
    ];
    if let Some((_, problem)) = rules.into_iter().find(|(is_broken, _)| *is_broken) {
        cx.diagnostics.error(written.span, problem);
        return None;
    }
    Some(match has_fields {
        true => ir::Variant::Fields(tags?),
        false => ir::Variant::Key,
    })
}

fn literal(json: &Json) -> Option<Literal> {
    match json {
        Json::String(text) => Some(Literal::String(text.clone())),
        Json::Bool(flag) => Some(Literal::Bool(*flag)),
        _ => (json.as_i64().map(Literal::Int)).or(json.as_f64().map(Literal::Float)),
    }
}

pub(super) fn traits(cx: &Context, field: &def::Field, kind: &Kind) -> Option<ir::Exact> {
    let default = field.server_default.as_ref().and_then(|own| literal(own));
    // `true` may also stand for any value.
    let fits = |default: &Literal| match kind {
        Kind::Value { ty } => matches!(
            (ty, default),
            (Leaf::Bool, Literal::Bool(_))
                | (Leaf::Int | Leaf::Float, Literal::Int(_) | Literal::Float(_))
                | (Leaf::String | Leaf::Enum(_), Literal::String(_))
        ),
        _ => false,
    };
    cx.conventions.is_exact().then(|| ir::Exact {
        stable: field.stable.is_true() && is_output(field),
        unread: false,
        once_set: field.immutable_once_set.is_true() && !field.immutable.is_true(),
        list_key: false,
        server_default: default.filter(fits),
    })
}

pub(super) fn mark_list_keys(cx: &mut Context, definition: &def::Field, kind: &mut Kind) {
    let (Kind::Objects { fields, .. } | Kind::Nested { fields, .. }) = kind else {
        return;
    };
    for key in definition.list_keys.iter() {
        let named = |own: &&mut Field| own.json_name == **key || own.name == snake_case(key);
        let found = fields.iter_mut().find(named);
        match found.filter(|own| matches!(own.kind, Kind::Value { .. })) {
            Some(field) => field.exact.iter_mut().for_each(|own| own.list_key = true),
            None => {
                let message = format!(
                    "the items of `{}` have no single value `{key}`",
                    definition.name
                );
                (cx.diagnostics.error(key.span, message))
                    .suggest(key, fields.iter().map(|own| &own.json_name));
            }
        }
    }
}

/// Settles what needs all of a resource's fields, those that are not declared too.
pub(super) fn finish_fields(cx: &mut Context, fields: &mut Vec<Field>) {
    if !cx.conventions.is_exact() {
        return;
    }
    finish(fields, Around::default());
    let is_numeric_id =
        |own: &&mut Field| own.name == "id" && matches!(own.kind, Kind::Value { ty: Leaf::Int });
    if let Some(id) = fields.iter_mut().find(is_numeric_id) {
        spell_as_text(cx, id);
    }
}

#[derive(Clone, Copy, Default)]
struct Around {
    is_bare: bool,
    is_output: bool,
}

fn finish(fields: &mut Vec<Field>, around: Around) {
    // A type alone cannot say that the provider fills a part of it in.
    fields.retain(|own| !around.is_bare || around.is_output || own.presence != Presence::Computed);
    for field in fields {
        field.unlimited = false;
        let is_read = matches!(field.read, Reading::Reply { .. } | Reading::KnownKeys);
        field.exact.get_or_insert_default().unread = !is_read;
        if let Reading::Reply {
            allow_empty_object, ..
        } = &mut field.read
        {
            *allow_empty_object = matches!(field.kind, Kind::Object { .. });
        }
        if around.is_bare {
            (field.force_new, field.default) = (false, None);
            if field.presence == Presence::OptionalComputed {
                field.presence = Presence::Optional;
            }
        }
        let inside = Around {
            is_bare: around.is_bare || matches!(field.kind, Kind::Nested { .. }),
            is_output: around.is_output || field.presence == Presence::Computed,
        };
        if let Some(children) = field.children_mut() {
            finish(children, inside);
        }
    }
}

/// Terraform's `id` is text, whatever the API's is.
fn spell_as_text(cx: &mut Context, id: &mut Field) {
    const DIGITS: &str = "^[0-9]+$";
    id.kind = Kind::Value { ty: Leaf::String };
    id.checks.clear();
    if let Some(send) = &mut id.send {
        send.as_number = true;
    }
    if id.presence != Presence::Computed {
        let pattern = vec![Argument::String(DIGITS.to_owned())];
        id.checks.push(Check {
            rule: Rule::Pattern {
                regex: DIGITS.to_owned(),
            },
            hook: cx.built_in("matches_regex", pattern, Signature::Validate, id.span),
        });
    }
}

/// Makes `id` the API's own or else the shortest import id, and keeps the object's address known in plans.
pub(super) fn finish_id(cx: &Context, fields: &mut [Field], lifecycle: &mut Lifecycle) {
    if !cx.conventions.is_exact() {
        return;
    }
    let in_urls = lifecycle
        .operations()
        .flat_map(|own| placeholders(&own.url));
    let mut address = Vec::from_iter(in_urls.chain(lifecycle.id.names()).map(str::to_owned));
    address.extend(lifecycle.nested.iter().flat_map(|own| own.identity.clone()));

    let declares_id = ir::attribute_at(fields, "id").is_some();
    // URLs that are made of Terraform's `id` need it as the definition has it.
    if declares_id || !address.iter().any(|name| name == "id") {
        let has_all = |form: &&Template| lifecycle.id.names().all(|name| form.has(name));
        let shortest = lifecycle.import_forms.iter().rfind(has_all).cloned();
        if let Some(form) = shortest.filter(|_| cx.definition.id_format.is_none()) {
            lifecycle.id = form;
        }
        lifecycle.own_id = own_id(fields, &lifecycle.id).filter(|_| !cx.conventions.kinds);
    }
    address.extend(lifecycle.own_id.clone());
    keep_known(fields, &address);
}

/// The field that the API calls `id`, or else the one that it assigns and that ends the object's URL.
fn own_id(fields: &[Field], id: &Template) -> Option<String> {
    let can_be = |field: &&Field| {
        matches!(
            field.kind,
            Kind::Value {
                ty: Leaf::String | Leaf::Int
            }
        ) && !field.sensitive
    };
    let is_read = |field: &&Field| matches!(field.read, Reading::Reply { .. });
    let candidates = || fields.iter().filter(can_be);
    let is_called_id =
        |field: &&Field| field.json_name.trim_matches('_').eq_ignore_ascii_case("id");
    let ends_url = |field: &&Field| {
        field.presence == Presence::Computed && id.names().last() == Some(&field.name)
    };
    (candidates().find(|field| field.name == "id"))
        .or_else(|| candidates().filter(is_read).find(is_called_id))
        .or_else(|| candidates().find(ends_url))
        .map(|field| field.name.clone())
}

fn keep_known(fields: &mut [Field], address: &[String]) {
    for field in fields {
        if let Kind::Inline { fields } = &mut field.kind {
            keep_known(fields, address);
        } else if let Some(exact) = &mut field.exact {
            let is_address = address.iter().any(|own| path::first(own) == field.name);
            exact.stable |= is_address && field.presence == Presence::Computed;
        }
    }
}
