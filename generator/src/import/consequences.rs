//! What follows from a definition's fields and that users must know: what replaces, and what is hidden.

use serde::Serialize;

use super::found::{Guess, for_fields, quoted};
use super::names::snake_case;
use crate::definition::{Field, Resource};
use crate::model::path;
use crate::model::template::placeholders;

/// Fields whose change replaces the object, for one reason.
#[derive(Serialize)]
pub(super) struct Replacing {
    pub fields: Vec<String>,
    pub reason: &'static str,
    /// What makes the change an update, if the API allows one.
    pub r#override: String,
}

pub(super) fn replacing(resource: &Resource) -> Vec<Replacing> {
    let is_rigid = resource.immutable.is_true();
    let top = resource.parameters.iter().chain(&resource.properties);
    let is_in_address = |field: &&Field| {
        let urls = [&resource.self_link, &resource.base_url]
            .into_iter()
            .flatten();
        let name = snake_case(&field.name);
        field.url_param_only.is_true()
            || resource.identity.iter().any(|own| snake_case(own) == name)
            || urls
                .flat_map(|url| placeholders(url))
                .any(|own| own == name)
    };
    let (address, others): (Vec<_>, Vec<_>) = top.partition(is_in_address);
    let fixed = |fields: Vec<&Field>| {
        let replaces = |own: &Field| is_marked_fixed(own) || (is_rigid && own.update_url.is_none());
        paths(fields, "", &|own| !own.output.is_true(), &replaces)
    };

    let (reason, keys) = match is_rigid {
        true => (
            "no operation updates it",
            "immutable: false, update_url: URL_THAT_UPDATES_IT, update_verb: PATCH",
        ),
        false => ("the update does not take it", "immutable: false"),
    };
    // An update at the object's own URL would reach whatever lies at the new one.
    let moves = "immutable: false, update_url: URL_THAT_MOVES_IT, update_verb: POST";
    [
        (fixed(address), "it says which object is meant", moves),
        (fixed(others), reason, keys),
    ]
    .into_iter()
    .filter(|(fields, ..)| !fields.is_empty())
    .map(|(fields, reason, keys)| Replacing {
        r#override: for_fields(fields.iter().map(String::as_str), keys),
        fields,
        reason,
    })
    .collect()
}

fn is_marked_fixed(field: &Field) -> bool {
    field.immutable.is_true() || field.immutable_once_set.is_true()
}

/// Most secrets are known only by their names.
pub(super) fn secrets(resource: &Resource) -> Option<Guess> {
    let top = resource.parameters.iter().chain(&resource.properties);
    let found = paths(top.collect(), "", &|_| true, &|own| own.sensitive.is_true());
    let found = || found.iter().map(String::as_str);
    found().next()?;
    Some(Guess::new(
        format!("taken for secrets: {}", quoted(found())),
        for_fields(found(), "sensitive: false"),
    ))
}

/// The paths of the outermost fields that pass a test, among those that are looked into.
fn paths(
    fields: Vec<&Field>,
    above: &str,
    is_open: &dyn Fn(&Field) -> bool,
    test: &dyn Fn(&Field) -> bool,
) -> Vec<String> {
    let below = |field: &Field| {
        let path = path::join(above, &field.name);
        match test(field) {
            true => vec![path],
            false => paths(field.children().iter().collect(), &path, is_open, &|own| {
                // Below a field with an update of its own, only a field's own mark counts.
                test(own) && (is_marked_fixed(own) || own.sensitive.is_true())
            }),
        }
    };
    fields
        .into_iter()
        .filter(|own| is_open(own))
        .flat_map(below)
        .collect()
}
