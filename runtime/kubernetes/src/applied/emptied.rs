//! Objects and lists that an update empties.
//!
//! Where an apply gives up all that a value holds and the value stays, the server makes it null
//! (kubernetes/kubernetes#117447). It then refuses its own result, or stores it.

use serde_json::json;
use tfsmith_plugin::Result;
use tfsmith_rest::{Encoding, Json, JsonPath, JsonShape, Method, Reply, Request};

use super::claim::{Claim, may_have_key};
use super::{MANAGER, Send, object_url};

/// Empties those values with a patch, so that the apply has nothing to give up there. Tells whether it did.
pub(super) fn ahead_of(apply: &Request, send: Send) -> Result<bool> {
    let held = send(&Request::new(Method::Get, object_url(apply)))?.into_json();
    let (Some(ours), others) = (Claim::listed_in(&held), Claim::of_others(&held)) else {
        return Ok(false);
    };
    let root = Place {
        pointer: String::new(),
        held: &held,
        sent: Some(&apply.body),
        ours: Some(&ours),
        others: others.iter().collect(),
    };
    let mut steps = Vec::new();
    root.add_steps(&mut steps);
    if steps.is_empty() {
        return Ok(false);
    }
    steps.insert(0, test("/metadata/uid", apply.body.at("metadata.uid")));
    send(&patch(apply, steps)).map(|_| true)
}

/// Mends what an accepted update has left behind. The update stands even if that fails.
pub(super) fn mended(apply: &Request, mut reply: Reply, send: Send) -> Reply {
    let object = |reply: &Reply| reply.json.clone().unwrap_or_default();
    let stored = object(&reply);
    let listed = Claim::listed_in(&stored);
    let claim = Claim::of_body(&apply.body, JsonShape::ANYTHING, listed.as_ref());
    if lacks_empty(&apply.body, &claim.part_of(&stored, None)) {
        reply = send(apply).unwrap_or(reply);
    }
    // The patch has claimed the defaults in what it emptied, and the next apply would conflict with that.
    let is_of_patch = |own: &Json| own["manager"] == MANAGER && own["operation"] == "Update";
    let entries = stored.items("metadata.managedFields");
    let Some(index) = entries.iter().position(is_of_patch) else {
        return reply;
    };
    let pointer = format!("/metadata/managedFields/{index}");
    let removal = json!({ "op": "remove", "path": pointer });
    send(&patch(
        apply,
        vec![test(&pointer, &entries[index]), removal],
    ))
    .unwrap_or(reply)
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

fn test(pointer: &str, value: &Json) -> Json {
    json!({ "op": "test", "path": pointer, "value": value })
}

fn patch(apply: &Request, steps: Vec<Json>) -> Request {
    let mut patch = Request::new(Method::Patch, object_url(apply));
    patch.encoding = Encoding::JsonPatch;
    patch
        .with_query("fieldManager", MANAGER)
        .with_body(steps.into())
}

/// A value of the object, and who wants it.
struct Place<'a> {
    pointer: String,
    held: &'a Json,
    sent: Option<&'a Json>,
    ours: Option<&'a Claim>,
    others: Vec<&'a Claim>,
}

impl<'a> Place<'a> {
    fn add_steps(&self, steps: &mut Vec<Json>) {
        if self.ours.is_none_or(|own| *own == Claim::Whole) {
            return;
        }
        let (leaving, staying): (Vec<_>, Vec<_>) = self.parts().into_iter().partition(Self::leaves);
        if staying.is_empty() && !leaving.is_empty() && self.sent.is_none_or(Json::is_empty) {
            let empty = if self.held.is_array() {
                json!([])
            } else {
                json!({})
            };
            steps.push(test(&self.pointer, self.held));
            steps.push(json!({ "op": "replace", "path": self.pointer, "value": empty }));
        }
        staying.iter().for_each(|own| own.add_steps(steps));
    }

    fn leaves(&self) -> bool {
        self.ours.is_some() && self.sent.is_none() && self.others.is_empty()
    }

    fn parts(&self) -> Vec<Self> {
        match self.held {
            Json::Object(fields) => fields
                .iter()
                .map(|(key, own)| self.field(key, own))
                .collect(),
            Json::Array(items) => (0..)
                .zip(items)
                .map(|(at, own)| self.item(at, own))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn field(&self, key: &str, held: &'a Json) -> Self {
        let step = key.replace('~', "~0").replace('/', "~1");
        Self {
            pointer: format!("{}/{step}", self.pointer),
            held,
            sent: self.sent.and_then(|own| own.get(key)),
            ours: self.ours.and_then(|own| own.field(key)),
            others: self
                .others
                .iter()
                .filter_map(|own| own.field(key))
                .collect(),
        }
    }

    fn item(&self, index: usize, held: &'a Json) -> Self {
        let ours = self.ours.and_then(|own| own.item(held));
        let mut sent = self.sent.and_then(Json::as_array).into_iter().flatten();
        let others = self.others.iter().filter_map(|own| own.item(held));
        Self {
            pointer: format!("{}/{index}", self.pointer),
            held,
            sent: ours.and_then(|(key, _)| sent.find(|own| *own == key || may_have_key(own, key))),
            ours: ours.map(|(_, claim)| claim),
            others: others.map(|(_, claim)| claim).collect(),
        }
    }
}
