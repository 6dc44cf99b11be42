//! The requests that update a resource.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::context::Context;
use super::keys::{is_output, method, self_link, text, type_of};
use super::names::snake_case;
use super::{bodies, waiting};
use crate::definition::{self as def, Action, FieldType, Verb};
use crate::ir::{self, Field, Kind, Method, UpdateField};

/// Fields that agree on all of this share one request.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Group {
    url: String,
    method: Method,
    body: Option<String>,
    id: Option<String>,
    fingerprint: Option<String>,
    /// The value that it sets without a body.
    only_for: Option<String>,
}

pub(super) fn main_request(
    cx: &mut Context,
    fields: &[Field],
) -> Option<(ir::Operation, ir::Changes)> {
    let definition = cx.definition;
    if definition.immutable.is_true() {
        return None;
    }
    let method = method(definition.update_verb, Method::Put);
    let mask = definition.update_mask.is_true();
    let applies = cx.conventions.applies;
    let mut carried = Vec::new();
    for field in fields.iter().filter(|field| field.send.is_some()) {
        let origin = cx.origins.get(&field.name).copied();
        let is_fixed = origin.is_some_and(|origin| {
            // An apply would remove what it does not carry.
            let stays = (method == Method::Patch || origin.create_only.is_true()) && !applies;
            let is_only_in_envelopes =
                origin.output.is_true() && bodies::is_in_envelope(definition, &field.name);
            ((stays && origin.immutable.is_true()) || is_only_in_envelopes)
                && !origin.sent_in_update.is_true()
        });
        if is_fixed || origin.and_then(|origin| group(cx, origin)).is_some() {
            continue;
        }
        let mut entries = if mask {
            mask_entries(field, origin, "")
        } else {
            Vec::new()
        };
        let is_inline = matches!(field.kind, Kind::Inline { .. });
        let own = if is_inline { None } else { entries.pop() };
        carried.push(UpdateField {
            name: field.name.clone(),
            mask: own.map(|own| own.mask).unwrap_or_default(),
            sent: true,
        });
        carried.append(&mut entries);
    }
    let url = text(&definition.update_url).unwrap_or_else(|| self_link(definition));
    let has_groups = cx.declared().any(|field| group(cx, field).is_some());
    let (encoding, media_type) =
        bodies::encoding(definition, bodies::update_media_type(definition));
    let mut operation = ir::Operation {
        encoding,
        media_type,
        ..waiting::write(cx, method, url, Action::Update)
    };
    if definition.update_wrapper.is_some() {
        operation.request_wrapper = text(&definition.update_wrapper);
    }
    let changes = ir::Changes {
        fields: carried,
        mask,
        send_empty_mask: mask && cx.conventions.sends_empty_mask && !has_groups,
        changed_only: definition
            .update_sends
            .is_some_and(|sends| sends.value == def::UpdateSends::Changed && !applies),
    };
    Some((
        bodies::enveloped(operation, &definition.update_body, &None),
        changes,
    ))
}

pub(super) fn field_updates(cx: &mut Context, fields: &[Field]) -> Vec<ir::FieldUpdate> {
    let mut groups: IndexMap<Group, Vec<String>> = IndexMap::new();
    for field in fields {
        let Some(origin) = cx.origins.get(&field.name) else {
            continue;
        };
        // A field that only stands in the URL still sets the request off.
        let takes_part =
            field.send.is_some() || (origin.url_param_only.is_true() && !is_output(origin));
        let inner = origin
            .properties
            .iter()
            .filter(|_| origin.flatten_object.is_true());
        if let Some(group) = [*origin]
            .into_iter()
            .chain(inner)
            .find_map(|field| group(cx, field))
            .filter(|_| takes_part)
        {
            let mut names = vec![field.name.clone()];
            // So does one that only an encoder reads.
            if let Kind::Inline { fields } = &field.kind {
                let is_local = |child: &&Field| {
                    (origin.properties.iter())
                        .any(|own| own.client_side.is_true() && snake_case(&own.name) == child.name)
                };
                names.extend(fields.iter().filter(is_local).map(|own| own.name.clone()));
            }
            for (url, only_for) in urls_of(origin, &group.url) {
                let own = Group {
                    url,
                    only_for,
                    ..group.clone()
                };
                groups.entry(own).or_default().extend(names.iter().cloned());
            }
        }
    }
    groups.sort_by_cached_key(|group, _| (Reverse(group.method), group.id.clone()));
    let request = |(group, fields): (Group, _)| {
        let mut operation = waiting::write(cx, group.method, group.url, Action::Update);
        operation
            .request_wrapper
            .take_if(|_| group.body.is_some() || group.only_for.is_some());
        operation.body = group.body;
        ir::FieldUpdate {
            operation,
            fields,
            fingerprint: group.fingerprint,
            only_for: group.only_for,
        }
    };
    groups.into_iter().map(request).collect()
}

fn group(cx: &Context, field: &def::Field) -> Option<Group> {
    let verb = field.update_verb.or(cx.definition.update_verb);
    let url =
        text(&field.update_url).filter(|_| verb.is_none_or(|verb| verb.value != Verb::Noop))?;
    Some(Group {
        url,
        method: method(verb, Method::Put),
        body: bodies::envelope(&field.update_body),
        id: text(&field.update_id),
        fingerprint: text(&field.fingerprint_name),
        only_for: None,
    })
}

/// The URLs that update a field, each with the one value that it is for, if any.
pub(super) fn urls_of(field: &def::Field, url: &str) -> Vec<(String, Option<String>)> {
    let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let actions = field.update_actions.iter();
    match field.update_actions.is_empty() {
        true => vec![(url.to_owned(), None)],
        false => (actions
            .map(|(value, action)| (format!("{path}/{action}{query}"), Some(value.clone()))))
        .collect(),
    }
}

/// What a change to a field adds to the mask. An inline object has an entry for each of its fields.
fn mask_entries(field: &Field, origin: Option<&def::Field>, prefix: &str) -> Vec<UpdateField> {
    if let Kind::Inline { fields } = &field.kind {
        let prefix = format!("{}.", field.json_name);
        let origin_of = |child: &Field| {
            origin?
                .properties
                .iter()
                .find(|own| snake_case(&own.name) == child.name)
        };
        let sent = fields.iter().filter(|child| child.send.is_some());
        return sent
            .flat_map(|child| mask_entries(child, origin_of(child), &prefix))
            .collect();
    }
    let is_twin = |origin: &&def::Field| {
        field.name.starts_with("effective_")
            && matches!(
                type_of(origin),
                FieldType::KeyValueLabels | FieldType::KeyValueAnnotations
            )
    };
    let mask =
        match origin.filter(|origin| !origin.update_mask_fields.is_empty() && !is_twin(origin)) {
            Some(origin) => origin
                .update_mask_fields
                .iter()
                .map(|path| path.value.clone())
                .collect(),
            None => match &field.variant {
                Some(ir::Variant::Fields(tags)) => {
                    let sent = field.children().iter().filter(|own| own.send.is_some());
                    let keys = tags.iter().map(|(key, _)| key);
                    keys.chain(sent.map(|own| &own.json_name))
                        .cloned()
                        .collect()
                }
                _ => vec![format!("{prefix}{}", field.json_name)],
            },
        };
    vec![UpdateField {
        name: field.name.clone(),
        mask,
        sent: false,
    }]
}
