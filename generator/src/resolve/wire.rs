//! How a field is sent to the API, and how it is read back.

use super::context::Context;
use super::keys::{element, is_output, type_of};
use super::names::snake_case;
use super::parent::{Container, Parent};
use super::{bodies, kinds};
use crate::definition::{self as def, FieldType, Format};
use crate::ir::{self, Argument, Reading, Sending, Signature};
use crate::model::template::placeholder;

/// Constants of an expand hook that stand for facts about the resource which the field refers to.
const REFERENCE_FACTS: [&str; 2] = ["$collection", "$scope"];

pub(super) fn sending(
    cx: &mut Context,
    definition: &def::Field,
    parent: &Parent,
) -> Option<Sending> {
    let at_top = parent.container == Container::Resource;
    if definition.sent_in_update.is_true() {
        check_sent_in_update(cx, definition, at_top);
    }
    let stays_home = is_output(definition)
        && type_of(definition) != FieldType::Fingerprint
        && !definition.sent_in_update.is_true()
        && !(at_top && bodies::is_in_envelope(cx.definition, &snake_case(&definition.name)))
        && (at_top || !cx.conventions.sends_nested_outputs);
    let is_local =
        parent.local || definition.client_side.is_true() || definition.ignore_write.is_true();
    if stays_home || is_local || (at_top && definition.url_param_only.is_true()) {
        return None;
    }
    let hook = expander(cx, definition);
    Some(Sending {
        hook,
        key_hook: cx.hook(&definition.key_expander, Signature::Expand),
        as_number: false,
        even_empty: definition.send_empty_value.is_true(),
        nullable: definition.nullable.is_true(),
        allow_empty_object: definition.allow_empty_object.is_true(),
    })
}

fn expander(cx: &mut Context, definition: &def::Field) -> Option<ir::Hook> {
    if definition.custom_expand.is_empty() && kinds::format(cx, definition).is_some() {
        return cx.built_in(
            "send_int_or_string",
            Vec::new(),
            Signature::Expand,
            definition.span,
        );
    }
    let target = reference_target(cx, definition);
    let Some(name) = definition.custom_expand.first() else {
        let arguments = target
            .filter(|_| cx.conventions.expanded_references)?
            .map(|(_, fact)| fact);
        return cx.built_in(
            "expand_reference",
            arguments.into(),
            Signature::Expand,
            definition.span,
        );
    };
    let mut hook = cx.hook(&definition.custom_expand, Signature::Expand)?;
    for argument in &mut hook.arguments {
        let Argument::String(text) = &*argument else {
            continue;
        };
        match target
            .iter()
            .flatten()
            .find(|(variable, _)| variable == text)
        {
            Some((_, fact)) => *argument = fact.clone(),
            None if REFERENCE_FACTS.contains(&text.as_str()) => {
                cx.binder.lacks(
                    name,
                    "it needs a ResourceRef whose `resource` is one of this product's",
                );
            }
            None => {}
        }
    }
    Some(hook)
}

/// The collection and the scope of what a reference points to, under the names that calls give them.
fn reference_target(
    cx: &Context,
    definition: &def::Field,
) -> Option<[(&'static str, Argument); 2]> {
    let target = element(definition).resource.as_ref()?;
    let target = cx
        .scope
        .definition
        .resources
        .iter()
        .find(|resource| resource.name == *target)?;
    let base_url = target.base_url.as_ref()?;
    let mut scopes = cx.conventions.reference_scopes.iter();
    let scope = scopes.find(|(name, _)| base_url.contains(&placeholder(name)));
    let facts = [
        base_url.rsplit('/').next()?,
        scope.map_or("global", |(_, scope)| scope),
    ];
    Some([0, 1].map(|index| {
        (
            REFERENCE_FACTS[index],
            Argument::String(facts[index].to_owned()),
        )
    }))
}

pub(super) fn reading(cx: &mut Context, definition: &def::Field, parent: &Parent) -> Reading {
    let kept = Reading::State { fallback: None };
    let unread = definition.ignore_read.is_true() || definition.input_only.is_true();
    let has_hook = !definition.custom_flatten.is_empty();
    match parent.container {
        _ if definition.write_only_legacy.is_true() => return Reading::Nowhere,
        _ if parent.local && !has_hook => return kept,
        Container::Resource if unread || definition.url_param_only.is_true() => return kept,
        Container::Items
            if definition.ignore_read.is_true() && !cx.conventions.keeps_unread_in_items =>
        {
            return Reading::Nowhere;
        }
        _ if has_hook => {}
        _ if definition.client_side.is_true()
            || (unread && cx.conventions.keeps_unread_in_objects) =>
        {
            return kept;
        }
        _ => {}
    }
    let hook = if has_hook {
        cx.hook(&definition.custom_flatten, Signature::Flatten)
    } else if cx.conventions.self_links && type_of(element(definition)) == FieldType::ResourceRef {
        cx.built_in(
            "self_link_to_v1",
            Vec::new(),
            Signature::Flatten,
            definition.span,
        )
    } else if kinds::format(cx, definition) == Some(Format::Quantity) && !is_output(definition) {
        cx.built_in(
            "read_quantity",
            Vec::new(),
            Signature::Flatten,
            definition.span,
        )
    } else {
        None
    };
    Reading::Reply {
        hook,
        allow_empty_object: definition.allow_empty_object.is_true(),
    }
}

/// An update that lacks such a field may not say which object it is for.
fn check_sent_in_update(cx: &mut Context, field: &def::Field, at_top: bool) {
    let sends = cx.definition.update_sends.map(|sends| sends.value);
    let problem = if !at_top {
        "only a top-level field can be `sent_in_update`"
    } else if field.url_param_only.is_true()
        || field.client_side.is_true()
        || field.ignore_write.is_true()
    {
        "a field that is never sent cannot be `sent_in_update`"
    } else if sends == Some(def::UpdateSends::Changed) {
        "`update_sends: changed` would leave out this field, which is `sent_in_update`"
    } else {
        return;
    };
    cx.diagnostics.error(field.sent_in_update.span(), problem);
}
