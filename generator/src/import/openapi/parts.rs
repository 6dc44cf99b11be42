//! The operations that update a part of an object, such as `PUT /disks/{id}/resize`.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::bodies::Bodies;
use super::envelope::resembles;
use super::pairing::{Layout, Pairing};
use super::paths::Route;
use super::payload::{Payload, holding, value_of};
use super::words::{self, SETTINGS};
use crate::definition::Field;
use crate::import::fields::Views;
use crate::import::names::identifier;
use crate::import::schema::{Kind, Shape};
use crate::import::union::Union;

pub(super) struct Part<'o, 'd> {
    pub route: Route<'o, 'd>,
    payload: Payload<'d>,
    /// The keys of the fields that only it changes.
    pub keys: Vec<&'d str>,
    /// The keys of other fields that its body must have.
    repeated: Vec<&'d str>,
    /// What it requires beside fields of the object.
    pub constants: Vec<(&'d str, Json)>,
    /// Where `route` turns a flag on, what turns it off.
    pub undo: Option<Route<'o, 'd>>,
}

/// Finds them, and adds what they take to the view of the update.
pub(super) fn find<'o, 'd>(
    pairing: &Pairing<'o, 'd>,
    bodies: &Bodies<'d>,
    views: &mut Views<'d>,
) -> Vec<Part<'o, 'd>> {
    if !matches!(pairing.layout, Layout::Collection | Layout::Upsert)
        || !pairing.object.path.is_item()
    {
        return Vec::new();
    }
    let key = pairing.object.path.key();
    let is_main = |route: &Route| {
        pairing
            .operations()
            .any(|own| std::ptr::eq(own, route.operation))
    };
    let patch = pairing.paths.at("PATCH", &key);
    let below = pairing
        .paths
        .below(&key)
        .iter()
        .copied()
        .filter(|own| may_update(pairing, *own));
    let mut parts = Vec::new();
    for route in patch
        .into_iter()
        .chain(below)
        .filter(|own| !is_main(own) && !own.deprecated)
    {
        if let Some(part) = Part::of(pairing, route, bodies, views) {
            parts.push(part.added_to(views, bodies));
        }
    }
    for (name, schema) in &bodies.create.fields.properties {
        let is_updated =
            (views.update.as_ref()).is_some_and(|own| own.properties.contains_key(name));
        if !is_updated
            && let Some(part) = Part::of_flag(pairing.paths.below(&key), name, &schema.shape())
        {
            parts.push(part.added_to(views, bodies));
        }
    }
    parts
}

/// Has a flag, whose `update_url` is that of `on`, set by either action.
pub(super) fn switch(field: &mut Field, on: Route, off: Route) {
    let [on, off] = [on, off].map(|own| own.path.tail().pop().unwrap_or_default());
    if let Some(url) = &mut field.update_url
        && let Some((before, after)) = url.value.rsplit_once(&format!("/{on}"))
    {
        url.value = format!("{before}{after}");
    }
    let actions = [("true", on), ("false", off)];
    field.update_actions = actions
        .map(|(value, own)| (value.to_owned(), own.to_owned().into()))
        .into();
}

/// A `POST` is an action, unless its word says that it sets something or names a field.
fn may_update(pairing: &Pairing, route: Route) -> bool {
    let Some(word) = route
        .word()
        .filter(|_| route.path.tail().len() <= 2 && route.takes().is_some())
    else {
        return false;
    };
    let key = route.path.key();
    let is_collection = || {
        pairing.paths.has_items(&key)
            || pairing
                .paths
                .at("DELETE", &key)
                .is_some_and(|own| own.takes().is_some())
    };
    match route.method {
        "PUT" | "PATCH" | "POST" if words::is_setter(word) => true,
        "PUT" | "PATCH" => !words::is_verb(word),
        "POST" => {
            let mut keys = route
                .takes()
                .into_iter()
                .flat_map(|body| body.properties.keys());
            let names_field = keys.any(|key| identifier(key) == identifier(word));
            (names_field || route.ends_in(SETTINGS)) && !words::is_verb(word) && !is_collection()
        }
        _ => false,
    }
}

impl<'o, 'd> Part<'o, 'd> {
    fn of(
        pairing: &Pairing<'o, 'd>,
        route: Route<'o, 'd>,
        bodies: &Bodies<'d>,
        views: &Views<'d>,
    ) -> Option<Self> {
        let (create, read) = (views.create.as_ref()?, views.read.as_ref()?);
        // What has a read of its own is a resource of its own, and only the create's fields need it here.
        let is_own_resource =
            !route.path.is_item() && pairing.paths.at("GET", &route.path.key()).is_some();
        let known = |key: &str| {
            let taken = create.property(key).filter(|own| !own.markers.output);
            taken.or_else(|| read.property(key).filter(|_| !is_own_resource))
        };
        let payload = payload(route, [create, read], &known)?;
        let body = &payload.fields;
        let in_variants = Vec::from_iter([create, read].into_iter().flat_map(variant_keys));
        let in_address = Vec::from_iter(
            pairing
                .object
                .path
                .placeholders()
                .into_iter()
                .map(|own| identifier(own.name)),
        );
        let is_field = |key: &str| {
            let own = body.property(key).unwrap_or_default();
            !own.markers.output
                && !in_variants.contains(&key)
                && match known(key) {
                    Some(field) => {
                        own.kind == Kind::Unspecified || field.kind.or(own.kind) != Kind::Mixed
                    }
                    None => !bodies.is_read_described && route.ends_in(SETTINGS),
                }
        };
        let is_free = |key: &&str| {
            let is_updated = (views.update.as_ref().and_then(|own| own.property(key)))
                .is_some_and(|own| !own.markers.output);
            !is_updated && *key != "id" && !in_address.contains(&identifier(key))
        };
        let (fields, others): (Vec<_>, Vec<_>) = body
            .properties
            .keys()
            .copied()
            .partition(|key| is_field(key));
        let (keys, mut repeated): (Vec<_>, Vec<_>) = fields.into_iter().partition(is_free);
        // A `PUT` would clear what it lacks.
        repeated.retain(|key| route.method == "PUT" || body.required.contains(key));
        let needed = (others.into_iter())
            .filter(|key| body.required.contains(key))
            .filter_map(|key| {
                let own = body.property(key).filter(|own| !own.markers.output)?;
                let cautious = (own.kind == Kind::Boolean).then_some(false.into());
                Some(
                    own.constant
                        .or(own.default)
                        .or(cautious)
                        .map(|value| (key, value)),
                )
            });
        let constants = Option::from_iter(needed)?;
        (!keys.is_empty()).then_some(Self {
            route,
            payload,
            keys,
            repeated,
            constants,
            undo: None,
        })
    }

    /// The pair of actions with no body that turn a flag of the create on and off.
    fn of_flag(below: &[Route<'o, 'd>], key: &'d str, flag: &Shape<'d>) -> Option<Self> {
        let action = |verb: &str| {
            let is_bare = |own: &Route| own.takes().is_none_or(|body| body.required.is_empty());
            let mut writes = below
                .iter()
                .copied()
                .filter(|own| ["POST", "PUT", "PATCH"].contains(&own.method));
            writes
                .find(|own| own.path.tail().pop() == Some(verb) && !own.deprecated && is_bare(own))
        };
        let name = identifier(key);
        let mut switches =
            (words::SWITCHES.iter()).filter(|(own, ..)| *own == name.trim_start_matches("is_"));
        let (on, off) = switches.find_map(|(_, on, off)| action(on).zip(action(off)))?;
        let are_alike = on.method == off.method && on.path.parent_key() == off.path.parent_key();
        (are_alike && flag.kind == Kind::Boolean && !flag.markers.output).then(|| {
            let mut payload = Payload::default();
            payload.fields = holding(key, flag);
            Self {
                route: on,
                payload,
                keys: vec![key],
                repeated: Vec::new(),
                constants: Vec::new(),
                undo: Some(off),
            }
        })
    }

    pub fn routes(&self) -> impl Iterator<Item = Route<'o, 'd>> + use<'o, 'd> {
        std::iter::once(self.route).chain(self.undo)
    }

    /// Adds what it takes to the view of the update.
    fn added_to(self, views: &mut Views<'d>, bodies: &Bodies) -> Self {
        let update = views.update.get_or_insert_with(|| Shape {
            kind: Kind::Object,
            ..Shape::default()
        });
        for key in &self.keys {
            let schema = &self.payload.fields.properties[key];
            update.properties.insert(key, schema.clone());
            if let Some(read) = views.read.as_mut().filter(|_| !bodies.is_read_described) {
                read.properties.entry(key).or_insert_with(|| schema.clone());
            }
        }
        self
    }

    /// `None` where the usual body will do.
    pub fn envelope(&self, attribute: &dyn Fn(&str) -> String, has_wrapper: bool) -> Option<Json> {
        let repeated = self
            .repeated
            .iter()
            .map(|key| (*key, value_of(&attribute(key))));
        let members = Vec::from_iter(repeated.chain(self.constants.iter().cloned()));
        let is_usual = self.payload.is_flat() && members.is_empty() && !has_wrapper;
        (!is_usual && self.undo.is_none()).then(|| self.payload.envelope(attribute, members))
    }
}

/// The body as some of the object's fields, or else as the value of the one that the path names.
fn payload<'d>(
    route: Route<'_, 'd>,
    objects: [&Shape<'d>; 2],
    known: &dyn Fn(&str) -> Option<Shape<'d>>,
) -> Option<Payload<'d>> {
    let flat = Payload::flat(route);
    let word = route.word().unwrap_or_default();
    let subject = match words::split(word) {
        (_, rest) if words::is_setter(word) => rest,
        _ => identifier(word),
    };
    let is_its_value = |key: &&str| {
        let name = identifier(key);
        let is_named =
            !subject.is_empty() && (name == subject || name.starts_with(&format!("{subject}_")));
        let body = &flat.fields;
        is_named
            && known(key).is_some_and(|field| match body.properties.is_empty() {
                true => {
                    name == subject && field.kind == body.kind && body.kind != Kind::Unspecified
                }
                false => {
                    resembles(&field, body)
                        || body
                            .properties
                            .keys()
                            .all(|key| field.properties.contains_key(key))
                }
            })
    };
    // As in `PUT /disks/{id}/size` with `{"value": 9}`.
    let keys = || {
        objects
            .iter()
            .flat_map(|own| own.properties.keys().copied())
    };
    if let [only] = Vec::from_iter(flat.fields.properties.keys().copied())[..]
        && let Some(key) = keys().find(|key| identifier(key) == subject)
        && known(only).is_none()
        && (known(key).zip(flat.fields.property(only)))
            .is_some_and(|(field, own)| field.kind == own.kind && field.properties.is_empty())
    {
        return Some(flat.within(only).into_value_of(key));
    }
    match keys().find(is_its_value) {
        Some(key) if route.tag.is_none() => Some(flat.into_value_of(key)),
        _ => Payload::of_object(route, "", objects[1])
            .ok()
            .filter(|own| own.is_flat() || own.wrapper().is_some() || route.tag.is_some())
            .or(Some(flat)),
    }
}

/// The keys that become fields of variants, and so have no update of their own.
fn variant_keys<'d>(object: &Shape<'d>) -> BTreeSet<&'d str> {
    match Union::of(object, true) {
        Some(Union::Variants(variants)) => variants.taken().collect(),
        _ => BTreeSet::new(),
    }
}
