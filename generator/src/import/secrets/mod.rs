//! Which values are secrets, by what a document says of them and by their names.

mod words;

use std::collections::HashSet;

use super::document::{Dialect, Item};
use super::names::identifier;
use super::schema::{Kind, Schema, Shape};
pub(super) use words::{is_essence, is_private_half};

/// Whether a name says that its text is a secret. Within something so named, all but metadata is.
pub(super) fn is_named(name: &str, nodes: &[Item], within_secret: bool) -> bool {
    let name = identifier(name);
    words::is_secret(&name, within_secret)
        && !nodes
            .iter()
            .any(|&node| is_kept_elsewhere(&name, node) || is_policy(&name, node))
}

/// In Google's APIs these names stand for resources of Secret Manager and Cloud KMS.
fn is_kept_elsewhere(name: &str, node: Item) -> bool {
    let mentions = |word| {
        node.text("description")
            .is_some_and(|text| text.contains(word))
    };
    node.dialect() == Dialect::Discovery
        && (["secret", "secrets"].contains(&name)
            || name.ends_with("encryption_key") && (mentions("KMS") || mentions("CMEK")))
}

/// As text, an `authorization` is a header's value. As an object, it says who may do what.
fn is_policy(name: &str, node: Item) -> bool {
    name.ends_with("authorization") && Schema::Written(node).shape().kind == Kind::Object
}

/// Whether a parameter of a URL is a secret.
pub(super) fn is_parameter(name: &str, shape: &Shape) -> bool {
    let is_named = is_named(name, &shape.written, false);
    is_named && shape.written.is_empty() || Search::default().finds(name, shape, is_named)
}

/// Looks through all that a schema allows, for Terraform hides a value whole or not at all.
#[derive(Default)]
pub(super) struct Search<'d> {
    /// The schemas that hold no secret, each with whether its name promised one.
    cleared: HashSet<(Item<'d>, bool)>,
}

impl<'d> Search<'d> {
    pub fn finds(&mut self, name: &str, shape: &Shape<'d>, is_named: bool) -> bool {
        let mut pending: Vec<_> = (shape.written.iter())
            .map(|&node| (name, node, is_named))
            .collect();
        let mut seen = HashSet::new();
        while let Some((name, node, is_named)) = pending.pop() {
            if self.cleared.contains(&(node, is_named)) || !seen.insert((node, is_named)) {
                continue;
            }
            let shape = is_named.then(|| Schema::Written(node).shape());
            if is_marked(node)
                || shape
                    .as_ref()
                    .is_some_and(|shape| can_be_secret(name, shape))
            {
                return true;
            }
            let is_named =
                shape.is_some_and(|shape| matches!(shape.kind, Kind::Array | Kind::Object));
            pending.extend(parts(node).map(|part| (name, part, is_named)));
            pending.extend((node.entries("properties")).map(|(key, property)| {
                let is_named =
                    self::is_named(key, &[property], is_named) || is_private_half(name, key);
                (key, property, is_named)
            }));
        }
        self.cleared.extend(seen);
        false
    }
}

/// Whether the document marks a value itself, or its items, and not only a property of it.
pub(super) fn is_marked_whole(shape: &Shape) -> bool {
    let (mut pending, mut seen) = (shape.written.clone(), HashSet::new());
    while let Some(node) = pending.pop() {
        if is_marked(node) {
            return true;
        }
        pending.extend(parts(node).filter(|&part| seen.insert(part)));
    }
    false
}

fn is_marked(node: Item) -> bool {
    node.text("format") == Some("password")
        || ["x-sensitive", "x-secret", "x-ms-secret"]
            .iter()
            .any(|key| node.flag(key))
}

/// Whether a value with a secret's name is one itself, and no count, choice, time or holder of others.
fn can_be_secret(name: &str, shape: &Shape) -> bool {
    let name = identifier(name);
    match shape.kind {
        Kind::String => {
            let is_time_or_count = matches!(shape.format, Some("date" | "date-time" | "int64"));
            shape.distinct_choices().is_empty()
                && (!is_time_or_count || words::is_beyond_doubt(&name))
        }
        Kind::Integer | Kind::Number => words::is_secret_number(&name),
        Kind::Array | Kind::Object => shape.properties.is_empty() && shape.element.is_none(),
        Kind::Mixed | Kind::Unspecified => true,
        Kind::Boolean | Kind::Null => false,
    }
}

/// The schemas that describe the same value, or its items.
fn parts(node: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    let single = ["items", "additionalProperties", "then", "else"].into_iter();
    let lists = ["allOf", "oneOf", "anyOf", "items", "prefixItems"].into_iter();
    (single.filter_map(move |key| node.get(key)))
        .chain(lists.flat_map(move |key| node.list(key)))
        .chain(node.entries("patternProperties").map(|(_, schema)| schema))
        .chain(node.target())
        .filter(|part| part.is_mapping())
}
