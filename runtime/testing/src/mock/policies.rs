//! Access policies, each guarded by an etag.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::body;
use super::call::{Answer, Call, Refusal};
use crate::json;
use tfsmith_model::api::Policy;

/// By the address of their owners, with how often each was written.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Policies(BTreeMap<String, (u32, Json)>);

impl Policies {
    /// Answers a call, if it is about a policy. Its owner need not exist.
    pub fn answer(&mut self, policies: &[Policy], call: &Call) -> Option<Answer> {
        let (owner, _method) = call.path.rsplit_once([':', '/'])?;
        let owner = format!("{}/{owner}", call.base);
        let is_for = |endpoint| call.matches(endpoint).is_some();
        if let Some(policy) = policies.iter().find(|policy| is_for(&policy.set)) {
            return Some(self.set(owner, policy, &call.request.body));
        }
        (policies.iter().any(|policy| is_for(&policy.get))).then(|| Ok(self.get(&owner)))
    }

    fn get(&self, owner: &str) -> Json {
        let (writes, mut policy) = self.0.get(owner).cloned().unwrap_or((0, json!({})));
        // Digits in fours are valid base64, as a real etag is.
        policy["etag"] = format!("{writes:08}").into();
        policy
    }

    fn set(&mut self, owner: String, policy: &Policy, body: &Json) -> Answer {
        let wanted = body::unwrapped(&policy.set, body);
        let Json::Object(mut wanted) = wanted.clone() else {
            return Err(Refusal::invalid("the request holds no policy"));
        };
        wanted.retain(|_, value| !json::is_zero(value));
        if (wanted.remove("etag")).is_some_and(|etag| etag != self.get(&owner)["etag"]) {
            return Err(Refusal::conflict("the policy changed since it was read"));
        }
        let (writes, stored) = self.0.entry(owner.clone()).or_default();
        *writes += 1;
        *stored = wanted.into();
        Ok(self.get(&owner))
    }
}
