//! Access policies, each guarded by an etag.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::body;
use super::call::{Answer, Call, Refusal};
use crate::json;
use crate::template::Pattern;
use tfsmith_model::api::{Api, Operation, Policy};

/// By the address of their owners, with how often each was written.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Policies(BTreeMap<String, (u32, Json)>);

impl Policies {
    /// Answers a call, if it is about a policy. Its owner need not exist.
    pub fn answer(&mut self, api: &Api, call: &Call) -> Option<Answer> {
        let is_for = |endpoint| call.matches(endpoint).is_some();
        let mut policies = api.policies.iter();
        let policy = policies.find(|policy| is_for(&policy.set) || is_for(&policy.get))?;
        let owner = match policy.field {
            None => call.path.rsplit_once([':', '/'])?.0,
            // An owner that the mock knows as a resource answers for itself.
            Some(_) if api.resources.values().any(|own| has_path(&own.read, call)) => return None,
            Some(_) => call.path,
        };
        let owner = format!("{}/{owner}", call.base);
        Some(match is_for(&policy.set) {
            true => self.set(owner, policy, &call.request.body),
            false => Ok(self.get(&owner, policy)),
        })
    }

    fn get(&self, owner: &str, policy: &Policy) -> Json {
        let (writes, mut stored) = self.0.get(owner).cloned().unwrap_or((0, json!({})));
        // Digits in fours are valid base64, as a real etag is.
        stored["etag"] = format!("{writes:08}").into();
        if let Some(field) = policy.field.as_ref().filter(|own| stored[own].is_null()) {
            stored[field] = json!([]);
        }
        stored
    }

    fn set(&mut self, owner: String, policy: &Policy, body: &Json) -> Answer {
        let wanted = body::unwrapped(&policy.set, body);
        let Json::Object(mut wanted) = wanted.clone() else {
            return Err(Refusal::invalid("the request holds no policy"));
        };
        wanted.retain(|_, value| !json::is_zero(value));
        if (wanted.remove("etag")).is_some_and(|etag| etag != self.get(&owner, policy)["etag"]) {
            return Err(Refusal::conflict("the policy changed since it was read"));
        }
        let (writes, stored) = self.0.entry(owner.clone()).or_default();
        *writes += 1;
        *stored = wanted.into();
        Ok(self.get(&owner, policy))
    }
}

fn has_path(operation: &Operation, call: &Call) -> bool {
    Pattern::path_of(operation).capture(call.path).is_some()
}
