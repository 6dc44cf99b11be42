//! Values that pass a field's checks and look as a user's would.

use std::iter;

use regex::Regex;
use serde_json::{Value as Json, json};

use super::pattern;
use crate::ir::{Field, Leaf, Rule};
use crate::model::path;
use crate::model::template::placeholders;
use crate::resolve::patterns;

/// Texts by the last word of a name. Addresses are from the ranges that are kept for documentation.
#[rustfmt::skip]
const TEXTS: &[(&[&str], &str)] = &[
    (&["id", "ids", "number"], "1234"),
    (&["uuid", "guid", "uid"], "3f2b8c1e-7a54-4d09-9c6e-5b1d0e8a2f47"),
    (&["email", "emails"], "jane@example.com"),
    (&["user", "users", "username", "login"], "jane"),
    (&["url", "urls", "uri", "uris", "href", "endpoint", "homepage", "website"], "https://example.com"),
    (&["host", "hosts", "hostname", "domain", "domains", "fqdn"], "www.example.com"),
    (&["ip", "ips", "ipv4"], "192.0.2.10"),
    (&["ipv6"], "2001:db8::10"),
    (&["cidr", "cidrs", "subnet"], "192.0.2.0/24"),
    (&["mac"], "00:00:5e:00:53:01"),
    (&["at", "time", "timestamp"], "2030-01-15T09:00:00Z"),
    (&["date"], "2030-01-15"),
    (&["timezone", "tz"], "Europe/Paris"),
    (&["color", "colour"], "336699"),
    (&["version"], "1.0.0"),
    (&["description", "comment", "comments", "summary", "note", "notes"], "Managed by Terraform"),
];

/// Names that say nothing without the object that they belong to.
const OWN_NAMES: [&str; 5] = ["name", "slug", "key", "title", "label"];

/// Values for a field of text, numbers or booleans, or for its items, the best first. They may repeat.
///
/// `owner` is the name of the object that has the field.
pub(super) fn of<'a>(field: &'a Field, owner: &str) -> impl Iterator<Item = Json> + use<'a> {
    let patterns = Vec::from_iter(rules(field).filter_map(|rule| match rule {
        Rule::Pattern { regex } => Some(patterns::compile(regex)),
        _ => None,
    }));
    // What a hook accepts is known only to those who wrote a value down.
    let is_hooked = rules(field).any(|rule| matches!(rule, Rule::Named { .. }));
    let guessed = (!is_hooked).then(|| guessed(field, owner));
    (written(field).chain(guessed.into_iter().flatten()))
        .filter(move |value| passes(field, &patterns, value))
}

/// What a field of JSON text holds, if that is known to be no object.
pub(super) fn json_scalar(field: &Field, owner: &str) -> Option<Json> {
    let is_name = OWN_NAMES.contains(&field.name.as_str());
    let example = field.example.clone();
    let example = example.filter(|own| !own.is_object() && !own.is_array());
    example.or_else(|| is_name.then(|| text_for(&field.name, owner).into()))
}

/// The name of the object that a type manages, such as `dns_record` for `acme_dns_record`.
pub(super) fn noun(type_name: &str) -> &str {
    let noun = type_name.split_once('_').map(|(_, noun)| noun);
    noun.unwrap_or(type_name)
}

/// A text for a name, whatever its checks.
pub(super) fn text_for(name: &str, owner: &str) -> String {
    let words = Vec::from_iter(path::last(name).split('_'));
    // `ip_address` ends in the vaguer word, and one word may be written as two.
    let ending = words[words.len().saturating_sub(2)..].concat();
    let word = words.iter().rfind(|word| **word != "address");
    let is_meant = |known: &&str| *known == ending || Some(known) == word;
    match TEXTS.iter().find(|(words, _)| words.iter().any(is_meant)) {
        Some((_, text)) => (*text).to_owned(),
        None if OWN_NAMES.contains(&name) => format!("my-{}", owner.replace('_', "-")),
        None => format!("my-{}", words.join("-").trim_end_matches("-name")),
    }
}

fn rules(field: &Field) -> impl Iterator<Item = &Rule> {
    field.checks.iter().map(|check| &check.rule)
}

fn written(field: &Field) -> impl Iterator<Item = Json> {
    // The tests fill a sample's placeholders.
    let is_whole = |own: &Json| placeholders(own.as_str().unwrap_or_default()).count() == 0;
    let sample = field.sample.clone().filter(is_whole);
    let default = field.default.as_ref().map(|default| json!(default));
    let values = [field.example.clone(), sample, default].into_iter();
    let items = values.flatten().flat_map(|value| match value {
        Json::Array(items) => items,
        value => vec![value],
    });
    let items = items.filter(|_| !field.sensitive);
    items.map(|value| match (field.leaf(), value) {
        // Terraform's `id` is text, whatever the API's is.
        (Some(Leaf::String), Json::Number(number)) => json!(number.to_string()),
        (_, value) => value,
    })
}

fn guessed<'a>(field: &'a Field, owner: &str) -> Box<dyn Iterator<Item = Json> + 'a> {
    match field.leaf() {
        Some(Leaf::Enum(values)) => Box::new(values.iter().map(|value| json!(value))),
        Some(Leaf::String) => Box::new(texts(field, owner).map(Json::from)),
        Some(Leaf::Int | Leaf::Float) => Box::new(numbers(field)),
        Some(Leaf::Bool) => Box::new([json!(true), json!(false)].into_iter()),
        Some(Leaf::Json | Leaf::Map) | None => Box::new(iter::empty()),
    }
}

fn texts<'a>(field: &'a Field, owner: &str) -> impl Iterator<Item = String> + use<'a> {
    let text = text_for(&field.name, owner);
    let numbered = (2..5).map(|number| format!("{text}{number}"));
    let snake = text.replace('-', "_");
    let respelled = [snake.clone(), "example".to_owned(), snake.to_uppercase()];
    let usual = Vec::from_iter(iter::once(text.clone()).chain(numbered).chain(respelled));
    let pattern = rules(field).find_map(|rule| match rule {
        Rule::Pattern { regex } => Some(regex.as_str()),
        _ => None,
    });
    (usual.into_iter()).chain(pattern::texts(pattern.unwrap_or("[a-z]+")))
}

fn numbers(field: &Field) -> impl Iterator<Item = Json> + use<> {
    let usual = match field.name.rsplit('_').next() {
        Some("id" | "ids") => 1234.0,
        Some("port" | "ports") => 443.0,
        Some("seconds" | "timeout" | "interval" | "ttl") => 60.0,
        _ => 1.0,
    };
    let bounds = rules(field).flat_map(|rule| match rule {
        Rule::Range { min, max } => [min.map(f64::ceil), max.map(f64::floor), *min, *max],
        _ => [None; 4],
    });
    let starts = Vec::from_iter(iter::once(usual).chain(bounds.flatten()));
    let steps = [0.0, 1.0, -1.0, 2.0, -2.0].into_iter();
    let numbers = steps.flat_map(move |step| starts.clone().into_iter().map(move |at| at + step));
    numbers.map(|number| match number as i64 {
        whole if whole as f64 == number => json!(whole),
        _ => json!(number),
    })
}

/// `patterns` are the field's own, with `None` for one that does not compile.
fn passes(field: &Field, patterns: &[Option<Regex>], value: &Json) -> bool {
    let has_type = match (field.leaf(), value) {
        (Some(Leaf::String), Json::String(text)) => !text.is_empty(),
        (Some(Leaf::Enum(values)), Json::String(text)) => !text.is_empty() && values.contains(text),
        (Some(Leaf::Int), Json::Number(number)) => number.is_i64(),
        (Some(Leaf::Float), Json::Number(_)) | (Some(Leaf::Bool), Json::Bool(_)) => true,
        _ => false,
    };
    let text = value.as_str().unwrap_or_default();
    let matches = |pattern: &Regex| pattern.is_match(text);
    let keeps = |rule: &Rule| match *rule {
        Rule::Range { min, max } => value.as_f64().is_some_and(|own| is_within(own, min, max)),
        Rule::Length { min, max } => [text.len(), text.chars().count()]
            .into_iter()
            .all(|length| u32::try_from(length).is_ok_and(|own| is_within(own, min, max))),
        Rule::Pattern { .. } | Rule::Named { .. } => true,
    };
    has_type
        && rules(field).all(keeps)
        && (patterns.iter()).all(|pattern| pattern.as_ref().is_some_and(matches))
}

fn is_within<T: PartialOrd>(value: T, min: Option<T>, max: Option<T>) -> bool {
    min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max)
}
