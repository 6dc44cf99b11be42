//! Adds to the body of a `PUT` what the object holds and the plan does not speak of.

use std::collections::BTreeSet;

use serde_json::Map;
use tfsmith_model::Pairs;
use tfsmith_plugin::{Type, keep_secret};

use crate::attributes::Attributes;
use crate::convert::{ExpandKind, FlattenKind};
use crate::variant::tag_fields;
use crate::{Expand, Expander, Flattener, Json, from_json};

/// All that the definition says of one object.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub expander: Expander,
    pub flattener: Flattener,
    pub attributes: &'a Attributes,
    pub is_root: bool,
}

pub(super) struct Merge<'a> {
    /// The keys that the API does not take back.
    pub refused: &'a BTreeSet<String>,
    /// The keys that are left out in case it is they.
    pub guessed: &'a BTreeSet<String>,
    pub kept: Kept,
}

#[derive(Default)]
pub(super) struct Kept {
    pub keys: BTreeSet<String>,
    /// Those of them that are not only null.
    pub with_values: BTreeSet<String>,
    /// The keys whose values could not be kept.
    pub lost: BTreeSet<String>,
}

impl Merge<'_> {
    pub fn object(
        &mut self,
        tables: Tables,
        is_carried: &dyn Fn(&Expand) -> bool,
        body: &mut Json,
        prior: &Json,
        held: &Json,
    ) {
        let (Json::Object(fields), Json::Object(all_held)) = (&mut *body, held) else {
            return;
        };
        // What the definition does not know of the old variant has no place in the new one.
        // A resource's own fields are likelier to be those of every variant.
        if tables.is_root || !switches_variant(tables.expander, fields, prior) {
            let known = known_keys(tables.expander, tables.flattener);
            for (key, json) in all_held
                .iter()
                .filter(|(key, _)| !known.contains(key.as_str()))
            {
                self.keep(fields, key, json);
            }
        }
        // In an object that was not configured before, the server chooses anew.
        if prior.is_object() {
            self.known_fields(tables, is_carried, fields, prior, held);
        }
    }

    fn known_fields(
        &mut self,
        tables: Tables,
        is_carried: &dyn Fn(&Expand) -> bool,
        fields: &mut Map<String, Json>,
        prior: &Json,
        held: &Json,
    ) {
        for entry in tables
            .expander
            .iter()
            .filter(|own| is_carried(own) && own.hook.is_none())
        {
            let attribute = tables.attributes.get(entry.name).ok();
            let inside = attribute.map(|own| Attributes::inside(own.ty));
            let below = |expander| Tables {
                expander,
                flattener: flattener_of(tables.flattener, entry.name),
                attributes: inside.as_ref().unwrap_or(tables.attributes),
                is_root: false,
            };
            let (before, now) = (&prior[entry.json], &held[entry.json]);
            if attribute
                .is_some_and(|own| own.sensitive || (before.is_null() && own.holds_secret()))
            {
                keep_out_of_messages(now);
            }
            match (entry.kind, fields.get_mut(entry.json)) {
                (ExpandKind::Variant(tags, own), _) => {
                    let is_it = |object: &Map<String, Json>| match tags {
                        [] => own.iter().any(|field| object.contains_key(field.json)),
                        _ => tag_fields(tags).all(|(key, tag)| object.get(&key) == Some(&tag)),
                    };
                    if is_it(fields) && !switches_variant(tables.expander, fields, prior) {
                        self.known_fields(below(own), &|_| true, fields, prior, held);
                    }
                }
                _ if entry.write_only => {}
                (_, None | Some(Json::Null)) if before.is_null() => {
                    let is_read = tables.flattener.iter().any(|own| own.json == entry.json);
                    let is_null = entry.nullable && held.get(entry.json) == Some(&Json::Null);
                    if is_read && (is_null || !now.is_null()) {
                        self.keep(fields, entry.json, now);
                    }
                }
                (ExpandKind::Object(own) | ExpandKind::Inline(own), Some(json)) => {
                    self.object(below(own), &|_| true, json, before, now);
                }
                (ExpandKind::Objects(own), Some(json)) => {
                    if let Some(attribute) = attribute {
                        self.nested(attribute.ty, below(own), json, before, now);
                    }
                }
                (ExpandKind::Keyed(_, own), Some(Json::Object(entries))) => {
                    for (key, json) in entries {
                        self.object(below(own), &|_| true, json, &before[key], &now[key]);
                    }
                }
                (ExpandKind::Value | ExpandKind::JsonText, Some(json)) => {
                    self.free_form(json, before, now);
                }
                _ => {}
            }
        }
    }

    /// The objects in arrays and maps.
    fn nested(&mut self, ty: Type, tables: Tables, body: &mut Json, prior: &Json, held: &Json) {
        match (ty, body) {
            (Type::Object(_), body) => self.object(tables, &|_| true, body, prior, held),
            (Type::Map(entry), Json::Object(entries)) => {
                for (key, json) in entries {
                    self.nested(*entry, tables, json, &prior[key], &held[key]);
                }
            }
            (_, Json::Array(items)) => {
                let item = match ty {
                    Type::List(item) | Type::Set(item) => *item,
                    _ => Type::Object(&[]),
                };
                let [priors, helds] =
                    [prior, held].map(|side| side.as_array().map_or(&[][..], Vec::as_slice));
                // State stands between the two: it is like what is held, and an edit may not be.
                let (edits, forms) = (paired(items, priors), paired(priors, helds));
                for (index, json) in items.iter_mut().enumerate() {
                    // An item that is new has nothing to keep.
                    if let Some(before) = edits.partner(index)
                        && let Some(now) = forms.partner(before)
                    {
                        self.nested(item, tables, json, &priors[before], &helds[now]);
                    }
                }
            }
            _ => {}
        }
    }

    /// The keys that a map or JSON text has gained on the server.
    fn free_form(&mut self, body: &mut Json, prior: &Json, held: &Json) {
        let (Json::Object(fields), Json::Object(before), Json::Object(held)) = (body, prior, held)
        else {
            return;
        };
        let ours = BTreeSet::from_iter(
            fields
                .keys()
                .chain(before.keys())
                .map(|key| key.to_lowercase()),
        );
        for (key, json) in held {
            match fields.get_mut(key) {
                Some(own) => self.free_form(own, &prior[key], json),
                None if ours.contains(&key.to_lowercase()) => {}
                None => self.keep(fields, key, json),
            }
        }
    }

    fn keep(&mut self, fields: &mut Map<String, Json>, key: &str, json: &Json) {
        let is_said = fields
            .get(key)
            .is_some_and(|own| !own.is_null() || json.is_null());
        if is_said || self.refused.contains(key) {
            return;
        }
        if self.guessed.contains(key) || is_mask(json) {
            self.kept
                .lost
                .extend((!json.is_null()).then(|| key.to_owned()));
            return;
        }
        let mut json = json.clone();
        self.unmask(&mut json);
        self.kept.keys.insert(key.to_owned());
        self.kept
            .with_values
            .extend((!json.is_null()).then(|| key.to_owned()));
        fields.insert(key.to_owned(), json);
    }

    /// Sent back, a mask could become the secret.
    fn unmask(&mut self, json: &mut Json) {
        match json {
            Json::Object(fields) => fields.retain(|key, own| {
                self.unmask(own);
                self.kept.lost.extend(is_mask(own).then(|| key.clone()));
                !is_mask(own)
            }),
            Json::Array(items) => items.iter_mut().for_each(|own| self.unmask(own)),
            _ => {}
        }
    }
}

/// Whether text stands for a secret: with a part of it hidden, as a word for that, or as its hash.
/// Settling has a rule of its own, as there a wrong guess drops no value.
pub(crate) fn is_mask(json: &Json) -> bool {
    const HIDDEN_PARTS: [&str; 4] = ["***", "•••", "xxxxx", "…"];
    const HASHES: [&str; 6] = ["$2a$", "$2b$", "$2y$", "$argon2", "$6$", "pbkdf2_"];
    let text = json.as_str().unwrap_or_default();
    let word = text.trim_matches(['<', '>', '[', ']', '_']);
    let hides_a_part = HIDDEN_PARTS.iter().any(|part| text.contains(part));
    (hides_a_part && !text.contains(char::is_whitespace))
        || word.eq_ignore_ascii_case("redacted")
        || HASHES.iter().any(|start| text.starts_with(start))
}

/// State does not have what a `PUT` only carries, and an error may repeat it.
fn keep_out_of_messages(json: &Json) {
    match json {
        Json::String(text) => keep_secret(text),
        Json::Array(items) => items.iter().for_each(keep_out_of_messages),
        Json::Object(fields) => fields.values().for_each(keep_out_of_messages),
        _ => {}
    }
}

fn paired(ours: &[Json], theirs: &[Json]) -> Pairs {
    let [ours, theirs] = [ours, theirs].map(|side| Vec::from_iter(side.iter().map(from_json)));
    Pairs::of(&ours, &theirs)
}

/// Whether a body is another variant than state had.
fn switches_variant(expander: Expander, body: &Map<String, Json>, prior: &Json) -> bool {
    expander.iter().any(|entry| match entry.kind {
        ExpandKind::Variant([], fields) => {
            let was_it = fields.iter().any(|own| !prior[own.json].is_null());
            was_it != fields.iter().any(|own| body.contains_key(own.json))
        }
        ExpandKind::Variant(tags, _) => {
            tags.iter().any(|(key, _)| body.get(*key) != prior.get(key))
        }
        _ => false,
    })
}

fn known_keys(expander: Expander, flattener: Flattener) -> BTreeSet<&'static str> {
    let mut keys = BTreeSet::new();
    for entry in expander {
        keys.insert(entry.json);
        if let ExpandKind::Variant(tags, fields) = entry.kind {
            keys.extend(tags.iter().map(|(key, _)| *key));
            keys.append(&mut known_keys(fields, &[]));
        }
    }
    for entry in flattener {
        keys.insert(entry.json);
        if let FlattenKind::Variant(tags, fields) = entry.kind {
            keys.extend(tags.iter().map(|(key, _)| *key));
            keys.append(&mut known_keys(&[], fields));
        }
    }
    keys
}

fn flattener_of(flattener: Flattener, name: &str) -> Flattener {
    let entry = flattener.iter().find(|own| own.name == name);
    entry.and_then(|own| own.kind.fields()).unwrap_or_default()
}
