//! The wrappers and envelopes of a resource's requests and replies.

use serde_json::{Value as Json, json};

use super::bodies::{Bodies, Created};
use super::envelope::id_names;
use super::pairing::{Layout, Pairing, takes_ids};
use super::parts::Part;
use super::paths::Route;
use super::payload::{Payload, value_of};
use crate::definition::{Mock, Resource};
use crate::import::found::Found;
use crate::import::names::{identifier, snake_case};
use crate::import::records::{any_value, given, texts};
use crate::import::schema::Kind;
use crate::model::path;
use crate::model::template::placeholder;

/// `id` is the attribute that identifies the object, and `alias` the key under which only its update takes that.
pub(super) fn describe(
    found: &mut Found,
    pairing: &Pairing,
    bodies: &Bodies,
    parts: &[Part],
    id: Option<&str>,
    alias: Option<&str>,
) -> Result<(), String> {
    describe_read(&mut found.definition, bodies);
    if pairing.layout == Layout::ReadOnly {
        return Ok(());
    }
    describe_created(found, pairing, bodies, id)?;
    let definition = &found.definition;
    let attribute = &|key: &str| definition.attribute_for(key);
    let wrapper = bodies.create.wrapper();
    let create = (!bodies.create.is_flat() && wrapper.is_none())
        .then(|| bodies.create.envelope(attribute, Vec::new()));
    let main = bodies
        .update
        .as_ref()
        .filter(|_| !definition.immutable.is_true());
    let update = main.and_then(|update| {
        let members = Vec::from_iter(alias.zip(id.map(value_of)));
        let is_usual = members.is_empty()
            && update.wrapper() == wrapper
            && (wrapper.is_some() || update.is_flat());
        (!is_usual).then(|| update.envelope(attribute, members))
    });
    let delete = pairing
        .delete
        .and_then(|delete| delete_body(definition, pairing, bodies, delete, id));
    let of_parts = Vec::from_iter(
        parts
            .iter()
            .map(|part| part.envelope(attribute, wrapper.is_some())),
    );
    let requires = main
        .map(|update| required_keys(definition, update, alias))
        .unwrap_or_default();
    let guess = alias
        .zip(id)
        .filter(|_| update.is_some())
        .map(|(alias, id)| format!("the update takes `{id}` as `{alias}`"));

    let definition = &mut found.definition;
    definition.request_wrapper = wrapper.and_then(given);
    [
        definition.create_body,
        definition.update_body,
        definition.delete_body,
    ] = [create, update, delete].map(any_value);
    for (part, envelope) in parts.iter().zip(of_parts) {
        let fields = definition
            .properties
            .iter_mut()
            .filter(|own| part.keys.contains(&own.json_name()));
        fields.for_each(|field| field.update_body = any_value(envelope.clone()));
    }
    definition.mock = (!requires.is_empty()).then(|| {
        Box::new(Mock {
            update_requires: texts(requires),
            ..Mock::default()
        })
    });
    if let Some(text) = guess {
        found.guess(text, "remove: [update_body]");
    }
    Ok(())
}

fn describe_read(definition: &mut Resource, bodies: &Bodies) {
    definition.response_wrapper = bodies.read.wrapper().and_then(given);
    if !bodies.read.is_flat() && bodies.read.wrapper().is_none() {
        let envelope = bodies
            .read
            .envelope(&|key| definition.attribute_for(key), Vec::new());
        definition.read_reply = any_value(Some(envelope));
    }
}

/// Refuses a resource that could not learn its object's id.
fn describe_created(
    found: &mut Found,
    pairing: &Pairing,
    bodies: &Bodies,
    id: Option<&str>,
) -> Result<(), String> {
    let definition = &found.definition;
    let field = definition
        .top_fields()
        .find(|own| Some(snake_case(&own.name).as_str()) == id);
    let awaited = (field.filter(|own| !own.required.is_true()))
        .map(|own| (own.json_name().to_owned(), snake_case(&own.name)));
    let has_location = pairing.create.replies_with_header("Location");
    let lacks = |key: &str| {
        format!("the server chooses `{key}`, and the reply to a create does not hold it")
    };
    let (payload, beside) = match (&bodies.created, &awaited) {
        (Created::Object { payload, beside }, _) => (payload, beside),
        (_, None) => return Ok(()),
        (Created::Id, Some((_, id))) => {
            found.definition.create_reply = any_value(Some(value_of(id)));
            return Ok(());
        }
        (Created::Job, Some((key, _))) => {
            let has_result = definition
                .job
                .as_ref()
                .is_some_and(|job| job.result.is_some());
            return if has_result {
                Ok(())
            } else {
                Err(lacks(key) + ", nor does its job")
            };
        }
        (Created::Undescribed, Some((key, id))) => {
            // A 202 may come before the object has an address, and a 204 has nothing to tell.
            if !has_location
                && !["200", "201"]
                    .iter()
                    .any(|own| pairing.create.may_answer(own))
            {
                return Err(lacks(key));
            }
            if !has_location {
                guess_id(found, key, id);
            }
            return Ok(());
        }
    };

    let (mut members, mut unlisted) = (Vec::new(), None);
    if let Some((key, id)) =
        awaited.filter(|(key, _)| !payload.fields.properties.contains_key(key.as_str()))
    {
        let is_id = |own: &&str| {
            id_names(&pairing.noun()).contains(&identifier(own)) || identifier(own) == id
        };
        match payload.fields.properties.keys().copied().find(is_id) {
            Some(alias) => members.push((alias, value_of(&id))),
            None if has_location => {}
            // The reply is the object, of which the document lists only what was sent.
            None if payload.wrapper().is_some() && payload.wrapper() == bodies.read.wrapper() => {
                unlisted = Some((key, id));
            }
            None => return Err(lacks(&key)),
        }
    }
    let attribute = &|key: &str| definition.attribute_for(key);
    let is_shown = |key: &str| {
        definition
            .field_for(key)
            .is_some_and(|own| own.shown_once.is_true())
    };
    let beside = Vec::from_iter(
        beside
            .iter()
            .filter(|(key, _)| is_shown(key))
            .map(|(key, _)| (*key, value_of(&attribute(key)))),
    );
    // A reply that lacks the wrapper is read as it is, so one that only a create uses does no harm.
    let can_share = |key: &str| match &definition.response_wrapper {
        Some(own) => own.value == key,
        None => definition.read_reply.is_none() && path::first(&bodies.items) != key,
    };
    let is_plain = members.is_empty() && beside.is_empty();
    match payload.wrapper() {
        None if is_plain && payload.is_flat() => {}
        Some(key) if is_plain && can_share(key) => found.definition.response_wrapper = given(key),
        _ => {
            let mut envelope = payload.envelope(attribute, members);
            beside
                .into_iter()
                .for_each(|(key, value)| envelope[key] = value);
            found.definition.create_reply = any_value(Some(envelope));
        }
    }
    if let Some((key, id)) = unlisted {
        guess_id(found, &key, &id);
    }
    Ok(())
}

fn guess_id(found: &mut Found, key: &str, id: &str) {
    let text = format!(
        "the reply to a create is taken to give `{key}` or a `Location`, though the document does not say so"
    );
    found.guess(
        text,
        format!("create_reply: {{KEY: '{}'}}", placeholder(id)),
    );
}

/// The id, and whatever else a delete requires of the object's fields.
fn delete_body<'d>(
    definition: &Resource,
    pairing: &Pairing<'_, 'd>,
    bodies: &Bodies<'d>,
    delete: Route<'_, 'd>,
    id: Option<&str>,
) -> Option<Json> {
    if takes_ids(delete) && !delete.path.is_item() {
        return Some(json!([value_of(id?)]));
    }
    let payload = Payload::of_object(delete, &pairing.noun(), &bodies.read.fields).ok()?;
    let (body, id_key) = (&payload.fields, pairing.id_in_body(delete));
    let is_needed = |key: &&str| {
        body.required.contains(key) || (Some(*key) == id_key && !delete.path.is_item())
    };
    let members = body
        .properties
        .keys()
        .copied()
        .filter(is_needed)
        .filter_map(|key| {
            let own = body.property(key)?;
            let value = match definition.field_for(key) {
                Some(_) => value_of(&definition.attribute_for(key)),
                None if Some(key) != id_key => own.constant.or(own.default)?,
                None if own.kind == Kind::Array => json!([value_of(id?)]),
                None => value_of(id?),
            };
            Some((key, value))
        });
    let members = Vec::from_iter(members);
    (!members.is_empty())
        .then(|| payload.envelope_of(&|key| definition.attribute_for(key), members))
}

/// What the document requires of an update, apart from what only replies have.
fn required_keys(definition: &Resource, update: &Payload, alias: Option<&str>) -> Vec<String> {
    let body = &update.fields;
    let is_taken = |key: &&&str| body.property(key).is_some_and(|own| !own.markers.output);
    let is_known = |key: &&&str| definition.field_for(key).is_some() || alias == Some(key);
    body.required
        .iter()
        .filter(is_taken)
        .filter(is_known)
        .map(|key| (*key).to_owned())
        .collect()
}
