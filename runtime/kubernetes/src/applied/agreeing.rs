//! Conflicts in which both writers want the same.
//!
//! The server compares our value with another writer's before it fills in defaults and settles
//! spellings, and it knows nothing of what Terraform has sorted or made text.

use tfsmith_rest::{Json, JsonShape, Request};

use super::claim::Claim;
use super::{Exchange, held};

/// An apply that means the same, in the forms that the object has. `None` if it has those already.
pub(super) fn request(apply: &Request, shape: JsonShape, send: Exchange) -> Option<Request> {
    let trial = (apply.clone().with_query("force", true)).with_query("dryRun", "All");
    let outcome = send(&trial).ok()?.into_json();
    let held = held(apply, send)?;

    let listed = Claim::listed_in(&outcome)?;
    let claim = Claim::of_body(&apply.body, JsonShape::ANYTHING, Some(&listed));
    let mut body = apply.body.clone();
    overlay(&mut body, claim.part_of(&outcome, None), &claim);
    take_spellings(&mut body, &claim.part_of(&held, None), shape);
    (body != apply.body).then(|| apply.clone().with_body(body))
}

/// Takes the server's form of each value that it has one for. It leaves out zeros, which must stay ours.
fn overlay(body: &mut Json, forms: Json, claim: &Claim) {
    match (body, forms, claim) {
        (Json::Object(fields), Json::Object(forms), Claim::Fields(claims)) => {
            for (key, form) in forms {
                if let Some((own, claim)) = fields.get_mut(&key).zip(claims.get(&key)) {
                    overlay(own, form, claim);
                }
            }
        }
        (Json::Array(items), Json::Array(forms), Claim::Items(claims))
            if items.len() == forms.len() =>
        {
            for ((own, form), (_, claim)) in items.iter_mut().zip(forms).zip(claims) {
                overlay(own, form, claim);
            }
        }
        (body, form, Claim::Whole) => *body = form,
        _ => {}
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_zero_in_an_item_stays_and_an_atomic_value_takes_its_defaults() {
        let mut body = json!([{ "name": "A", "value": "", "from": { "path": "p" } }]);
        let members = ["name", "value", "from"].map(|key| (key.to_owned(), Claim::Whole));
        let claim = Claim::Items(vec![(
            json!({ "name": "A" }),
            Claim::Fields(members.into()),
        )]);
        let from = json!({ "path": "p", "version": "v1" });
        overlay(&mut body, json!([{ "name": "A", "from": from }]), &claim);
        assert_eq!(body, json!([{ "name": "A", "value": "", "from": from }]));
    }
}
