//! A `PUT` replaces the object, so it must carry what the plan does not change.
//!
//! That is each field that the definition lacks, and each that the server or another client has set
//! and that state leaves null.

use std::collections::BTreeSet;

use serde_json::Map;
use tfsmith_model::Pairs;
use tfsmith_plugin::{Result, Type};

use super::update::is_refusal;
use crate::attributes::Attributes;
use crate::convert::{ExpandKind, FlattenKind};
use crate::expand::Purpose;
use crate::typing::Update;
use crate::variant::tag_fields;
use crate::{ApiError, Context, Expand, Expander, Flattener, Json, from_json};

pub(super) struct Keeper {
    /// The object just before the update. Null if nothing is to be kept.
    held: Json,
    /// The body that state stood for before the update.
    prior: Json,
    /// The keys that the API has refused to take back.
    refused: BTreeSet<String>,
}

impl Keeper {
    pub fn before(context: &mut Context, update: &Update) -> Result<Self> {
        let mut keeper = Self {
            held: Json::Null,
            prior: Json::Null,
            refused: BTreeSet::new(),
        };
        if update.purpose == Purpose::Replace && context.resource()?.read.is_some() {
            keeper.held = context.fetch_before_change()?.unwrap_or_default();
            keeper.prior = context.expand_prior()?;
        }
        Ok(keeper)
    }

    /// Sends a body with what must be kept. Some servers refuse fields that they have added themselves.
    pub fn send(
        &mut self,
        context: &mut Context,
        update: &Update,
        body: &Json,
    ) -> Result<Option<Json>> {
        let mut unnamed = Vec::new();
        loop {
            let (whole, kept) = self.completed(context, update, body)?;
            let error = match (update.send)(context, whole) {
                Err(error) if is_refusal(&error) && !kept.is_empty() => error,
                outcome => {
                    if outcome.is_ok() && !unnamed.is_empty() {
                        context.warn(format!(
                            "The API took the update only without {}, which the object had and the \
                             configuration does not set. Check that it has not lost them.",
                            unnamed.join(", ")
                        ));
                    }
                    for key in unnamed.iter().filter(|_| outcome.is_err()) {
                        self.refused.remove(key);
                    }
                    return outcome;
                }
            };
            let is_named = |key: &String| ApiError::of(&error).is_some_and(|own| names(own, key));
            let (named, others): (Vec<_>, Vec<_>) = kept.into_iter().partition(is_named);
            if named.is_empty() {
                unnamed.clone_from(&others);
                self.refused.extend(others);
            }
            self.refused.extend(named);
        }
    }

    /// The body with what must be kept, and the keys of that.
    fn completed(
        &self,
        context: &Context,
        update: &Update,
        body: &Json,
    ) -> Result<(Json, BTreeSet<String>)> {
        let resource = context.resource()?;
        let mut merge = Merge {
            refused: &self.refused,
            kept: BTreeSet::new(),
        };
        let tables = Tables {
            expander: resource.expander,
            flattener: resource.flattener,
            attributes: &Attributes::of(resource.schema.attributes),
        };
        let mut body = body.clone();
        let is_carried = |entry: &Expand| update.entries.contains(&entry.name);
        merge.object(tables, &is_carried, &mut body, &self.prior, &self.held);
        Ok((body, merge.kept))
    }
}

/// Whether an error has a key as a word of its own, in its message or in its body.
fn names(error: &ApiError, key: &str) -> bool {
    let text = format!("{} {}", error.message, error.body);
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let mut words = text.split(is_gap);
    words.any(|word| word == key) || (key.contains(is_gap) && text.contains(key))
}

/// All that the definition says of one object.
#[derive(Clone, Copy)]
struct Tables<'a> {
    expander: Expander,
    flattener: Flattener,
    attributes: &'a Attributes,
}

struct Merge<'a> {
    refused: &'a BTreeSet<String>,
    kept: BTreeSet<String>,
}

impl Merge<'_> {
    fn object(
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
        if !switches_variant(tables.expander, fields, prior) {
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
            };
            let (before, now) = (&prior[entry.json], &held[entry.json]);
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
                // A reply may have a mask in place of a secret.
                _ if entry.write_only || attribute.is_some_and(|own| own.sensitive) => {}
                (_, None | Some(Json::Null)) if before.is_null() => {
                    let is_read = tables.flattener.iter().any(|own| own.json == entry.json);
                    if is_read && !holds_secret(attribute.map(|own| own.ty)) {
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
                (ExpandKind::Value | ExpandKind::JsonText, Some(json)) if json == before => {
                    self.free_form(json, now);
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
    fn free_form(&mut self, body: &mut Json, held: &Json) {
        let (Json::Object(fields), Json::Object(held)) = (body, held) else {
            return;
        };
        let ours = BTreeSet::from_iter(fields.keys().map(|key| key.to_lowercase()));
        for (key, json) in held {
            match fields.get_mut(key) {
                Some(own) => self.free_form(own, json),
                None if ours.contains(&key.to_lowercase()) => {}
                None => self.keep(fields, key, json),
            }
        }
    }

    fn keep(&mut self, fields: &mut Map<String, Json>, key: &str, json: &Json) {
        if !json.is_null()
            && !self.refused.contains(key)
            && fields.get(key).is_none_or(Json::is_null)
        {
            fields.insert(key.to_owned(), json.clone());
            self.kept.insert(key.to_owned());
        }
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

fn holds_secret(ty: Option<Type>) -> bool {
    let mut members = ty.and_then(Type::members).into_iter().flatten();
    members.any(|own| own.sensitive || holds_secret(Some(own.ty)))
}
