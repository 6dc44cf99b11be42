//! Conflicts in which both writers want the same.
//!
//! The server compares our value with another writer's before it fills in defaults and settles
//! spellings, and it knows nothing of what Terraform has sorted or made text.

use tfsmith_rest::{Context, Json, JsonShape, Method, Request};

use super::claim::Claim;
use super::{Send, object_url};

/// An apply that means the same, in the forms that the object has. `None` if it has those already.
pub(super) fn request(context: &Context, apply: &Request, send: Send) -> Option<Request> {
    let trial = (apply.clone().with_query("force", true)).with_query("dryRun", "All");
    let outcome = send(&trial).ok()?.into_json();

    let held = send(&Request::new(Method::Get, object_url(apply)))
        .ok()?
        .into_json();

    let listed = Claim::listed_in(&outcome)?;
    let claim = Claim::of_body(&apply.body, JsonShape::ANYTHING, Some(&listed));
    let mut body = apply.body.clone();
    overlay(&mut body, claim.part_of(&outcome, None));
    let shape = JsonShape::of(context.resource().ok()?);
    take_spellings(&mut body, &claim.part_of(&held, None), shape);
    (body != apply.body).then(|| apply.clone().with_body(body))
}

/// Takes the server's form of each value that it has one for. It leaves out zeros, which must stay ours.
fn overlay(body: &mut Json, forms: Json) {
    match (body, forms) {
        (Json::Object(fields), Json::Object(forms)) => {
            for (key, form) in forms {
                overlay(fields.entry(key).or_insert(Json::Null), form);
            }
        }
        (body, form) => *body = form,
    }
}

/// Takes the held order of a set, and `"2"` for `2`, as no configuration can choose between those.
fn take_spellings(body: &mut Json, held: &Json, shape: JsonShape) {
    match (&mut *body, held) {
        (Json::Object(fields), _) => {
            for (key, own) in fields {
                take_spellings(own, &held[key], shape.below(key));
            }
        }
        (Json::Array(ours), Json::Array(theirs)) if shape.is_set() => {
            ours.sort_by_key(|own| theirs.iter().position(|other| other == own));
        }
        (Json::Array(ours), Json::Array(theirs)) => {
            for (own, other) in ours.iter_mut().zip(theirs) {
                take_spellings(own, other, shape.item());
            }
        }
        (Json::Number(number), Json::String(text))
            if shape.is_text() && number.to_string() == *text =>
        {
            *body = held.clone();
        }
        _ => {}
    }
}
