//! What an apply alone cannot remove.
//!
//! - Where it gives up all that a value holds and the value stays, the server makes that null
//!   (kubernetes/kubernetes#117447). It then refuses its own result, or stores it.
//! - A default that nobody owns stays. It is merged with the value that is to take its place, and is there
//!   even where the update forbids it, as `Recreate` does `rollingUpdate`.

use std::iter;

use serde_json::json;
use tfsmith_rest::{ApiError, Encoding, Json, JsonPath, JsonShape, Method, Reply, Request};

use super::claim::{Claim, is_our_entry};
use super::place::Place;
use super::{Exchange, MANAGED_FIELDS, MANAGER, held, object_url};

/// The field of a cause that follows from others, such as rules that were not checked.
const NO_FIELD: &str = "<nil>";
/// How often a patch is tried while others write to the object.
const TRIES: usize = 5;

/// Puts configured values in the place of defaults, as a create would have them.
pub(super) fn replace_defaults(apply: &Request, shape: JsonShape, send: Exchange) {
    change(apply, send, |held| {
        let (mut changes, mut pending) = (Vec::new(), vec![Place::root(held, &apply.body, shape)]);
        while let Some(place) = pending.pop() {
            match place.sent {
                Some(sent) if place.holds_default() && place.would_merge() => {
                    changes.push(replace(&place.pointer, sent.clone()));
                }
                Some(_) => pending.extend(place.parts()),
                None => {}
            }
        }
        (!changes.is_empty()).then_some(changes)
    });
}

/// Patches the object so that a refused apply can go through. Tells whether it could.
pub(super) fn prepare(
    apply: &Request,
    shape: JsonShape,
    refusal: &ApiError,
    send: Exchange,
) -> bool {
    change(apply, send, |held| {
        preparations(Place::root(held, &apply.body, shape), refusal)
    })
}

/// Makes the changes that the object calls for, if any. A failure is left for the apply to find.
fn change(apply: &Request, send: Exchange, changes: impl Fn(&Json) -> Option<Vec<Json>>) -> bool {
    let attempt = || {
        let held = held(apply, send)?;
        // With no record of writers, any value would pass for a default.
        held.items(MANAGED_FIELDS).first()?;
        let guards = vec![
            test("/metadata/uid", apply.body.text("metadata.uid")),
            replace(
                "/metadata/resourceVersion",
                held.at("metadata.resourceVersion").clone(),
            ),
        ];
        match send(&patch(apply, [guards, changes(&held)?].concat())) {
            Err(error) if ApiError::of(&error)?.status == 409 => Some(false),
            outcome => outcome.ok().map(|_| true),
        }
    };
    iter::from_fn(attempt).take(TRIES).any(|is_done| is_done)
}

/// Empties the values that would become null, and makes the forbidden defaults ours to give up.
fn preparations(root: Place, refusal: &ApiError) -> Option<Vec<Json>> {
    let entries = root.held.items(MANAGED_FIELDS);
    let index = entries.iter().position(is_our_entry)?;
    let causes = refusal.body.items("details.causes").iter();
    let mut unmet = Vec::from_iter(causes.filter(|own| own["field"] != NO_FIELD));

    let mut ours = entries[index]["fieldsV1"].clone();
    let mut changes = Vec::new();
    let mut pending = vec![root];
    while let Some(place) = pending.pop() {
        let (leaving, staying): (Vec<_>, Vec<_>) =
            place.parts().into_iter().partition(Place::leaves);
        let gains_nothing = place.sent.is_none_or(Json::is_empty);
        if gains_nothing && staying.is_empty() && !leaving.is_empty() {
            unmet.retain(|own| !misses(own, &place.field));
            let empty = if place.held.is_array() {
                json!([])
            } else {
                json!({})
            };
            changes.push(replace(&place.pointer, empty));
            place.claim_whole(&mut ours);
        } else if place.is_unwanted() && unmet.iter().any(|own| forbids(own, &place.field)) {
            unmet.retain(|own| !forbids(own, &place.field));
            place.claim_whole(&mut ours);
        }
        pending.extend(staying);
    }
    // If the apply has another fault, the object must stay as it is.
    let is_of_use = unmet.is_empty() && ours != entries[index]["fieldsV1"];
    changes.push(replace(
        &format!("/metadata/managedFields/{index}/fieldsV1"),
        ours,
    ));
    is_of_use.then_some(changes)
}

/// Whether a cause is that a field is null, or has gone and taken what holds it along.
fn misses(cause: &Json, field: &str) -> bool {
    // The apply may also move the items on the way.
    let steps = |path: &str| {
        Vec::from_iter(
            path.split('.')
                .filter_map(|own| own.split('[').next())
                .map(str::to_owned),
        )
    };
    let is_missing =
        cause["reason"] == "FieldValueRequired" || cause.text("message").contains("null");
    is_missing && steps(field).starts_with(&steps(cause.text("field")))
}

fn forbids(cause: &Json, field: &str) -> bool {
    cause["field"] == field
        && (cause["reason"] == "FieldValueForbidden"
            || cause.text("message").contains("only allowed for"))
}

/// Mends what an accepted update has left behind. The update stands even if that fails.
pub(super) fn mended(apply: &Request, mut reply: Reply, send: Exchange) -> Reply {
    let stored = reply.json.clone().unwrap_or_default();
    let listed = Claim::listed_in(&stored);
    let claim = Claim::of_body(&apply.body, JsonShape::ANYTHING, listed.as_ref());
    if lacks_empty(&apply.body, &claim.part_of(&stored, None)) {
        reply = send(apply).unwrap_or(reply);
    }
    // A patch has claimed what it changed, and the next apply would conflict with that.
    let is_of_patch = |own: &Json| own["manager"] == MANAGER && own["operation"] == "Update";
    let entries = stored.items(MANAGED_FIELDS);
    let Some(index) = entries.iter().position(is_of_patch) else {
        return reply;
    };
    let pointer = format!("/metadata/managedFields/{index}");
    let changes = vec![
        test(&format!("{pointer}/manager"), MANAGER),
        test(&format!("{pointer}/operation"), "Update"),
        json!({ "op": "remove", "path": pointer }),
    ];
    send(&patch(apply, changes)).unwrap_or(reply)
}

fn lacks_empty(sent: &Json, stored: &Json) -> bool {
    match sent {
        Json::Object(_) | Json::Array(_) if stored.is_null() => true,
        Json::Object(fields) => fields
            .iter()
            .any(|(key, own)| lacks_empty(own, &stored[key])),
        Json::Array(items) => (0..)
            .zip(items)
            .any(|(at, own)| lacks_empty(own, &stored[at])),
        _ => false,
    }
}

/// Only for plain words: the server compares text as it is escaped.
fn test(pointer: &str, value: &str) -> Json {
    json!({ "op": "test", "path": pointer, "value": value })
}

fn replace(pointer: &str, value: Json) -> Json {
    json!({ "op": "replace", "path": pointer, "value": value })
}

fn patch(apply: &Request, changes: Vec<Json>) -> Request {
    let mut patch = Request::new(Method::Patch, object_url(apply));
    patch.encoding = Encoding::JsonPatch;
    patch
        .with_query("fieldManager", MANAGER)
        .with_body(changes.into())
}
