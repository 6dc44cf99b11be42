//! Which parts of an object are ours.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use tfsmith_plugin::Attribute;
use tfsmith_rest::{Json, JsonPath, JsonShape, from_json};

use super::{MANAGED_FIELDS, MANAGER};

/// The note in private state that holds the claim of our latest write.
pub(crate) const NOTE: &str = "claim";

/// Our part of one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Claim {
    Whole,
    /// Some fields of an object, or keys of a map.
    Fields(BTreeMap<String, Claim>),
    /// Some items of a list, in our order. Each has the fields that are its key or, in a set, its value.
    Items(Vec<(Json, Claim)>),
}

impl Claim {
    pub fn in_note(note: &Json) -> Option<Self> {
        Self::deserialize(note).ok().filter(|_| note.is_object())
    }

    pub fn to_note(&self) -> Json {
        json!(self)
    }

    /// What the server lists as ours. It loses a field as soon as someone else changes that.
    pub fn listed_in(object: &Json) -> Option<Self> {
        let mut claim = Self::of_managers(object, is_our_entry)?;
        claim.extend(Self::Fields(BTreeMap::from([(
            "metadata".to_owned(),
            Self::Fields(
                ["name", "namespace"]
                    .map(|key| (key.to_owned(), Self::Whole))
                    .into(),
            ),
        )])));
        claim.order_as(object);
        Some(claim)
    }

    /// The server lists items by their keys.
    fn order_as(&mut self, value: &Json) {
        match self {
            Self::Whole => {}
            Self::Fields(fields) => fields
                .iter_mut()
                .for_each(|(key, own)| own.order_as(&value[key])),
            Self::Items(claims) => {
                let position =
                    |key: &Json| value.as_array()?.iter().position(|own| has_key(own, key));
                claims.sort_by_cached_key(|(key, _)| position(key));
                for (key, own) in claims {
                    own.order_as(position(key).map_or(&Json::Null, |index| &value[index]));
                }
            }
        }
    }

    /// What the server lists for the entries of `managedFields` that pass a test.
    pub fn of_managers(object: &Json, test: impl Fn(&Json) -> bool) -> Option<Self> {
        let entries = object.items(MANAGED_FIELDS).iter();
        let claims = entries
            .filter(|own| test(own))
            .map(|own| Self::parse(&own["fieldsV1"]));
        claims.reduce(|mut all, own| {
            all.extend(own);
            all
        })
    }

    /// `f:` names a field, `k:` an item by its key, `v:` one by its value, and `.` the value itself.
    fn parse(set: &Json) -> Self {
        let (mut fields, mut items) = (BTreeMap::new(), Vec::new());
        for (step, below) in set.as_object().into_iter().flatten() {
            if let Some(name) = step.strip_prefix("f:") {
                fields.insert(name.to_owned(), Self::parse(below));
            }
            items.extend(key_in(step).map(|key| (key, Self::parse(below))));
        }
        match set.is_empty() {
            true => Self::Whole,
            false if items.is_empty() => Self::Fields(fields),
            false => Self::Items(items),
        }
    }

    /// The claim of a body that was applied. The server's `listed` tells what has no parts, and the
    /// keys of items, but it cannot tell an empty value from one that has no parts.
    pub fn of_body(body: &Json, shape: JsonShape, listed: Option<&Self>) -> Self {
        match (body, listed) {
            (Json::Array(items), _) if items.is_empty() && shape.has_distinct_items() => {
                Self::Items(Vec::new())
            }
            (Json::Array(items), Some(Self::Items(keyed))) => {
                Self::of_items(items, shape.item(), keyed)
            }
            (Json::Object(fields), _) if fields.is_empty() || listed != Some(&Self::Whole) => {
                let claim = |(key, json): (&String, _)| {
                    let listed = listed.and_then(|own| own.field(key));
                    (key.clone(), Self::of_body(json, shape.below(key), listed))
                };
                Self::Fields(fields.iter().map(claim).collect())
            }
            _ => Self::Whole,
        }
    }

    fn of_items(items: &[Json], shape: JsonShape, keyed: &[(Json, Self)]) -> Self {
        let claim = |item: &Json| {
            let (key, listed) = (keyed.iter().find(|(key, _)| has_key(item, key)))
                .or_else(|| keyed.iter().find(|(key, _)| may_have_key(item, key)))?;
            Some((key.clone(), Self::of_body(item, shape, Some(listed))))
        };
        Self::Items(items.iter().filter_map(claim).collect())
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Fields(fields) => fields.get(key),
            _ => None,
        }
    }

    fn item(&self, key: &Json) -> Option<&Self> {
        match self {
            Self::Items(items) => items.iter().find(|(own, _)| own == key).map(|(_, own)| own),
            _ => None,
        }
    }

    /// Adds the parts that only `other` has.
    pub fn extend(&mut self, other: Self) {
        match (self, other) {
            (Self::Fields(ours), Self::Fields(theirs)) => {
                for (key, claim) in theirs {
                    match ours.get_mut(&key) {
                        Some(own) => own.extend(claim),
                        None => drop(ours.insert(key, claim)),
                    }
                }
            }
            (Self::Items(ours), Self::Items(theirs)) => {
                for (key, claim) in theirs {
                    match ours.iter_mut().find(|(own, _)| *own == key) {
                        Some((_, own)) => own.extend(claim),
                        None => ours.push((key, claim)),
                    }
                }
            }
            (whole @ Self::Whole, parts) => *whole = parts,
            _ => {}
        }
    }

    /// An empty object that we sent has no parts after all, if someone has taken it from us as a whole.
    /// `listed` is what is still ours, and `all` what any manager has.
    pub fn note_taken(&mut self, listed: Option<&Self>, all: &Self) {
        match (&mut *self, all) {
            (Self::Fields(fields), Self::Whole) if fields.is_empty() && listed.is_none() => {
                *self = Self::Whole
            }
            (Self::Fields(fields), _) => {
                for (key, own) in fields {
                    if let Some(all) = all.field(key) {
                        own.note_taken(listed.and_then(|own| own.field(key)), all);
                    }
                }
            }
            (Self::Items(items), _) => {
                for (key, own) in items {
                    if let Some(all) = all.item(key) {
                        own.note_taken(listed.and_then(|own| own.item(key)), all);
                    }
                }
            }
            (Self::Whole, _) => {}
        }
    }

    /// The part of a value that is claimed. With a `shape`, also the fields in it that the server fills in.
    pub fn part_of(&self, value: &Json, shape: Option<JsonShape>) -> Json {
        match (self, value) {
            (Self::Fields(claims), Json::Object(fields)) => {
                let part = |(key, json): (&String, &Json)| {
                    let part = match claims.get(key) {
                        Some(claim) => claim.part_of(json, shape.map(|own| own.below(key))),
                        None => is_computed(shape?, key).then(|| json.clone())?,
                    };
                    Some((key.clone(), part))
                };
                fields.iter().filter_map(part).collect::<Map<_, _>>().into()
            }
            (Self::Items(claims), Json::Array(items)) => {
                let part = |(key, claim): &(Json, Self)| {
                    let item = items.iter().find(|own| has_key(own, key))?;
                    Some(claim.part_of(item, shape.map(JsonShape::item)))
                };
                claims.iter().filter_map(part).collect()
            }
            _ => value.clone(),
        }
    }
}

pub(super) fn is_our_entry(entry: &Json) -> bool {
    entry["manager"] == MANAGER
        && entry["operation"] == "Apply"
        && entry.text("subresource").is_empty()
}

fn is_computed(shape: JsonShape, key: &str) -> bool {
    let attribute = shape.field(key).and_then(|own| own.attribute);
    attribute.is_some_and(Attribute::is_computed)
}

/// The key or the value by which a step of `fieldsV1` names an item.
pub(super) fn key_in(step: &str) -> Option<Json> {
    serde_json::from_str(step.strip_prefix("k:").or(step.strip_prefix("v:"))?).ok()
}

pub(super) fn has_key(item: &Json, key: &Json) -> bool {
    let is_same = |one, other| from_json(one) == from_json(other);
    match key {
        Json::Object(parts) => parts.iter().all(|(name, part)| is_same(&item[name], part)),
        value => is_same(item, value),
    }
}

/// For an item that we send, in whose key the server fills in the defaults.
pub(super) fn may_have_key(item: &Json, key: &Json) -> bool {
    let mut parts = key.as_object().into_iter().flatten();
    key.is_object() && parts.all(|(name, part)| item.get(name).is_none_or(|own| own == part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn managed(manager: &str, fields: Json) -> Json {
        json!({ "metadata": { "managedFields": [
            { "manager": manager, "operation": "Apply", "fieldsV1": fields },
        ] } })
    }

    fn claim(body: &Json, fields: Json) -> Claim {
        let listed = Claim::listed_in(&managed(MANAGER, fields));
        let claim = Claim::of_body(body, JsonShape::ANYTHING, listed.as_ref());
        Claim::in_note(&claim.to_note()).unwrap()
    }

    #[test]
    fn shows_our_keys_and_items_in_our_order() {
        let body = json!({ "labels": { "a": "1" }, "ports": [{ "port": 443 }, { "port": 80, "name": "web" }] });
        let claim = claim(
            &body,
            json!({ "f:labels": { "f:a": {} }, "f:ports": {
                r#"k:{"port":80,"protocol":"TCP"}"#: { ".": {}, "f:port": {}, "f:name": {} },
                r#"k:{"port":443,"protocol":"TCP"}"#: { ".": {}, "f:port": {} },
            } }),
        );
        let live = json!({ "labels": { "a": "2", "b": "3" }, "paused": true, "ports": [
            { "port": 80, "protocol": "UDP" },
            { "port": 80, "protocol": "TCP", "name": "web" },
            { "port": 443, "protocol": "TCP", "name": "theirs" },
        ] });
        assert_eq!(
            claim.part_of(&live, None),
            json!({ "labels": { "a": "2" }, "ports": [{ "port": 443 }, { "port": 80, "name": "web" }] })
        );
    }

    #[test]
    fn an_empty_map_claims_no_key_and_an_atomic_one_claims_all() {
        let body = json!({ "labels": {}, "selector": { "a": "1" } });
        let claim = claim(&body, json!({ "f:labels": {}, "f:selector": {} }));
        let live = json!({ "labels": { "b": "2" }, "selector": { "a": "1", "b": "2" } });
        assert_eq!(
            claim.part_of(&live, None),
            json!({ "labels": {}, "selector": { "a": "1", "b": "2" } })
        );
    }

    #[test]
    fn a_set_is_claimed_by_value() {
        let claim = claim(
            &json!({ "tags": ["b", "a"] }),
            json!({ "f:tags": { r#"v:"a""#: {}, r#"v:"b""#: {} } }),
        );
        assert_eq!(
            claim.part_of(&json!({ "tags": ["a", "c", "b"] }), None),
            json!({ "tags": ["b", "a"] })
        );
    }

    #[test]
    fn another_managers_fields_are_not_ours() {
        assert_eq!(
            Claim::listed_in(&managed("kubectl", json!({ "f:a": {} }))),
            None
        );
    }
}
