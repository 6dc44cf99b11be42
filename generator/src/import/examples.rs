//! The value that a page shows for a field: the document's own example, or one of its format.

use serde_json::Value as Json;

use super::constraints::allows;
use super::records::given;
use super::schema::Shape;
use crate::definition::{Field, FieldType};

/// A longer text would bury the example that it stands in.
const MAX_LENGTH: usize = 200;

#[rustfmt::skip]
const FORMATS: &[(&[&str], &str)] = &[
    (&["uuid", "guid"], "3f2b8c1e-7a54-4d09-9c6e-5b1d0e8a2f47"),
    (&["email", "idn-email"], "jane@example.com"),
    (&["uri", "url", "iri", "uri-reference"], "https://example.com"),
    (&["hostname", "idn-hostname"], "www.example.com"),
    (&["ipv4"], "192.0.2.10"),
    (&["ipv6"], "2001:db8::10"),
    (&["cidr"], "192.0.2.0/24"),
    (&["date-time"], "2030-01-15T09:00:00Z"),
    (&["date"], "2030-01-15"),
    (&["time"], "09:00:00Z"),
    (&["duration"], "PT1H"),
    (&["byte"], "ZXhhbXBsZQ=="),
];

/// Formats of values that stand in no import id.
const UNADDRESSED: [&str; 4] = ["date", "date-time", "uri", "url"];

/// Gives an argument its example, or a list that of an item. A secret keeps none.
pub(super) fn keep(field: &mut Field, shape: &Shape) {
    let item = shape.element().unwrap_or_default();
    let (typed, core) = match &field.item_type {
        Some(item_type) => (&**item_type, &item),
        None => (&*field, shape),
    };
    let lists = shape.written.iter().filter(|_| field.item_type.is_some());
    let listed = lists.flat_map(|node| node.list("example"));
    let formatted = FORMATS
        .iter()
        .filter(|(names, _)| core.format.is_some_and(|format| names.contains(&format)))
        .map(|(_, text)| Json::from(*text));
    let is_short = |value: &Json| value.as_str().is_none_or(|text| text.len() <= MAX_LENGTH);
    let fits = |value: &Json| typed.is(FieldType::Json) || allows(typed, core, value);
    field.example = (listed.filter_map(|item| item.scalar()))
        .chain(core.example.clone())
        .chain(formatted)
        .find(|value| is_short(value) && fits(value))
        .filter(|_| !field.sensitive.is_true())
        .and_then(given);
}

/// The same for an output at the top of a resource, if it could be part of an import id.
pub(super) fn keep_of_output(field: &mut Field, shape: &Shape) {
    let is_unaddressed = shape.format.is_some_and(|own| UNADDRESSED.contains(&own));
    if matches!(field.kind(), FieldType::String | FieldType::Integer) && !is_unaddressed {
        keep(field, shape);
    }
}
