//! How a resource's bodies are written: their media types, headers and envelopes.

use serde_json::Value as Json;

use super::context::Context;
use super::keys::{is_header_name, text};
use crate::definition::{self as def, AnyValue, FormLists};
use crate::diagnostic::Spanned;
use crate::ir::{self, Encoding, Field, Reading};
use crate::model::{Envelope, Operation};

/// An envelope as an operation holds it.
pub(super) fn envelope(written: &AnyValue) -> Option<String> {
    written.as_ref().map(|own| own.value.to_string())
}

/// An operation with these envelopes, each of which takes the place of a wrapper.
pub(super) fn enveloped<Wait>(
    mut operation: Operation<String, Wait>,
    body: &AnyValue,
    reply: &AnyValue,
) -> Operation<String, Wait> {
    (operation.body, operation.reply) = (envelope(body), envelope(reply));
    operation.request_wrapper.take_if(|_| body.is_some());
    operation.response_wrapper.take_if(|_| reply.is_some());
    operation
}

/// How a body of this media type is written, and that type where the encoding does not give it.
pub(super) fn encoding(
    definition: &def::Resource,
    media_type: Option<String>,
) -> (Encoding, Option<String>) {
    let encoding = match media_type.as_deref().map(Encoding::essence) {
        Some(name) if name.ends_with("merge-patch+json") => Encoding::MergePatch,
        Some(name) if name == Encoding::JsonPatch.media_type() => Encoding::JsonPatch,
        Some(name) if name == Encoding::Apply.media_type() => Encoding::Apply,
        Some(name) if name != Encoding::Form.media_type() => Encoding::Json,
        Some(_) => match definition.form_lists.map(|own| own.value) {
            None | Some(FormLists::Repeated) => Encoding::Form,
            Some(FormLists::Indexed) => Encoding::IndexedForm,
            Some(FormLists::Joined) => Encoding::JoinedForm,
        },
        None => Encoding::Json,
    };
    (
        encoding,
        media_type.filter(|name| name != encoding.media_type()),
    )
}

pub(super) fn update_media_type(definition: &def::Resource) -> Option<String> {
    text(&definition.update_content_type).or_else(|| text(&definition.content_type))
}

/// Whether an envelope of a request names this attribute, which must then be able to go into a body.
pub(super) fn is_in_envelope(definition: &def::Resource, name: &str) -> bool {
    of_requests(definition).any(|own| Envelope::of(own).attributes().contains(&name))
}

fn of_requests(definition: &def::Resource) -> impl Iterator<Item = &Spanned<Json>> {
    let included = (definition.properties.iter()).filter(|field| !field.exclude.is_true());
    let of_fields = included.map(|field| &field.update_body);
    [
        &definition.create_body,
        &definition.update_body,
        &definition.delete_body,
    ]
    .into_iter()
    .chain(of_fields)
    .flatten()
}

pub(super) fn check(cx: &mut Context, fields: &[Field]) {
    let definition = cx.definition;
    (definition.content_type.iter()).for_each(|own| check_media_type(cx, own, false));
    (definition.update_content_type.iter()).for_each(|own| check_media_type(cx, own, true));
    for (name, value) in &definition.headers {
        if !is_header_name(name) || value.contains(char::is_control) {
            let message = format!("{name:?} with {:?} cannot be an HTTP header", value.value);
            cx.diagnostics.error(value.span, message);
        }
    }
    let of_list = definition
        .list_data_source
        .iter()
        .flat_map(|list| &list.item);
    let of_replies = [&definition.create_reply, &definition.read_reply]
        .into_iter()
        .chain(definition.list.iter().map(|list| &list.item));
    let all = (of_requests(definition)
        .chain(of_list)
        .map(|own| (own, false)))
    .chain(of_replies.flatten().map(|own| (own, true)));
    for (written, is_reply) in all {
        for name in Envelope::of(written).attributes() {
            let known = ir::attributes(fields);
            match known.iter().find(|field| field.name == name) {
                Some(field) if is_reply && !matches!(field.read, Reading::Reply { .. }) => {
                    let message = format!("`{name}` is never read, so a reply cannot give it");
                    cx.diagnostics.error(written.span, message);
                }
                Some(_) => {}
                None => {
                    let message = format!(
                        "`{{{{{name}}}}}` names no top-level field of `{}`",
                        definition.name
                    );
                    (cx.diagnostics.error(written.span, message))
                        .suggest(name, known.iter().map(|field| &field.name))
                        .help("a placeholder takes a field's name in snake case");
                }
            }
        }
    }
}

fn check_media_type(cx: &mut Context, written: &Spanned<String>, is_update: bool) {
    let request = if is_update { "an update" } else { "a request" };
    let subtype =
        (Encoding::essence(written).strip_prefix("application/")).filter(|own| is_header_name(own));
    let is_known = subtype.is_some_and(|own| {
        ["json", "x-www-form-urlencoded"].contains(&own)
            || (own.ends_with("+json") && (is_update || own != "json-patch+json"))
    });
    let is_apply = cx.conventions.applies && **written == Encoding::Apply.media_type();
    if !(is_known || is_apply) || written.contains(char::is_control) {
        (cx.diagnostics.error(
            written.span,
            format!("{request} cannot be sent as `{written}`"),
        ))
        .help("use a form, or a type whose body is JSON, such as `application/merge-patch+json`");
    }
}
