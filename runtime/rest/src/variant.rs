//! Which variant of a union a JSON object is.

use tfsmith_plugin::{Presence, Value};

use crate::attributes::Attributes;
use crate::convert::FlattenKind;
use crate::{Flatten, Flattener, Json, Tags, from_json, to_json};

/// The name of the variant among `entries` that `object` is: by its tags, or else by its keys.
/// Where several fit as well, the one that is set in `current` stays.
pub(crate) fn chosen(
    entries: Flattener,
    attributes: &Attributes,
    object: &Json,
    current: &Value,
) -> Option<&'static str> {
    let rank = |entry: &Flatten| {
        let FlattenKind::Variant(tags, fields) = entry.kind else {
            return None;
        };
        let members = Attributes::inside(attributes.get(entry.name).ok()?.ty);
        let is_current = !current.field(entry.name).is_null();
        let (present, absent): (Vec<&Flatten>, Vec<_>) = (fields.iter())
            .filter(|field| !field.json.is_empty())
            .partition(|field| !object[field.json].is_null());
        let is_required = |field: &&Flatten| {
            (members.get(field.name)).is_ok_and(|own| own.presence == Presence::Required)
        };
        let by_tags = match tag_fit(tags, object)? {
            Fit::Untagged if present.is_empty() && !is_current => return None,
            fit => fit,
        };
        let is_whole = !absent.iter().any(is_required);
        Some(((by_tags, is_whole, present.len(), is_current), entry.name))
    };
    // Of those that fit as well, `max_by_key` takes the last.
    let best = entries
        .iter()
        .rev()
        .filter_map(rank)
        .max_by_key(|(rank, _)| *rank);
    best.map(|(_, name)| name)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Untagged,
    InAnotherCase,
    Tagged,
}

/// `None` if the object has the tag of something else.
fn tag_fit(tags: Tags, object: &Json) -> Option<Fit> {
    let mut fits = Vec::new();
    for (key, tag) in tags.iter().filter(|(key, _)| !object[key].is_null()) {
        let (ours, theirs) = (
            Value::from(*tag).to_text(),
            from_json(&object[key]).to_text(),
        );
        if !ours.eq_ignore_ascii_case(&theirs) {
            return None;
        }
        fits.push(if ours == theirs {
            Fit::Tagged
        } else {
            Fit::InAnotherCase
        });
    }
    Some(fits.into_iter().min().unwrap_or(Fit::Untagged))
}

/// A variant's tags as the fields of a body.
pub(crate) fn tag_fields(tags: Tags) -> impl Iterator<Item = (String, Json)> {
    (tags.iter()).map(|(key, tag)| ((*key).to_owned(), to_json(&(*tag).into())))
}
