//! Attributes that fall back to the provider's settings.

use super::context::Context;
use super::keys::text;
use crate::ir::{Field, Leaf, Presence, Template};
use crate::model::template::placeholder;

/// The attribute for what holds the resource's objects, if its URLs have one.
fn owner(cx: &Context) -> Option<&'static str> {
    let urls = [&cx.definition.base_url, &cx.definition.create_url];
    let is_in_url = |name: &&str| {
        urls.into_iter()
            .flatten()
            .any(|url| url.contains(&placeholder(name)))
    };
    cx.conventions.owner.filter(is_in_url)
}

pub(super) fn owner_field(cx: &Context) -> Option<Field> {
    let name = owner(cx)?;
    let description = format!("The {name} that holds the resource. By default, the provider's.");
    Some(Field {
        presence: Presence::OptionalComputed,
        force_new: true,
        ..Field::local(name, Leaf::String, &description, cx.definition.name.span)
    })
}

/// The owner, and each place that is an unread parameter of the base URL.
pub(super) fn defaulted(cx: &Context) -> Vec<String> {
    let base_url = Template::parse(&text(&cx.definition.base_url).unwrap_or_default());
    let is_unread_parameter = |name: &&str| {
        let mut parameters = cx.definition.parameters.iter();
        base_url.has(name)
            && parameters.any(|field| field.name.value == *name && field.ignore_read.is_true())
    };
    let places = cx
        .conventions
        .places
        .iter()
        .copied()
        .filter(is_unread_parameter);
    (owner(cx).into_iter().chain(places))
        .map(str::to_owned)
        .collect()
}
