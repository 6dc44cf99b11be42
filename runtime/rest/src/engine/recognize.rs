//! Telling the object from whatever else comes with a success status.

use tfsmith_plugin::{Error, Presence, Result};

use crate::convert::FlattenKind;
use crate::flatten::kind_of;
use crate::send::FailedRequest;
use crate::{Context, Flatten, Json, JsonPath, NoAnswer, Request, RestResource};

/// The keys under which an API says that something went wrong.
const COMPLAINTS: [&str; 3] = ["error", "errors", "message"];

impl Context<'_> {
    /// Sends a read once, and gives the decoded object, or `None` if the reply says that it is gone.
    pub(super) fn read_object(&mut self, request: &Request) -> Result<Option<Json>> {
        let resource = self.resource()?;
        let reply = self.attempt(request)?;
        let is_blank = reply.json.is_none();
        if (reply.json.as_ref()).is_some_and(|json| resource.unwrapped(json).is_null()) {
            return match self.reading()?.null_when_gone {
                true => Ok(None),
                false => Err(disbelief(
                    request,
                    "null (if that means gone, give the resource `null_when_gone: true`)",
                )),
            };
        }
        // Hooks come first, since they may know a reply that says "gone", or that needs unpacking.
        let body = self.after_read(reply.into_json())?;
        let Some(object) = self.decode(body)? else {
            return Ok(None);
        };
        match self.mismatch(resource, &object, is_blank) {
            Some(found) => Err(disbelief(request, &found)),
            None => Ok(Some(object)),
        }
    }

    /// What a decoded reply is, if it is not this object.
    fn mismatch(&self, resource: &RestResource, object: &Json, is_blank: bool) -> Option<String> {
        if !object.is_object() {
            return Some(format!("{} where an object belongs", kind_of(object)));
        }
        let read =
            (resource.flattener.iter()).filter(|entry| !matches!(entry.kind, FlattenKind::Unread));
        let (present, absent): (Vec<&Flatten>, Vec<&Flatten>) =
            read.partition(|entry| !object[entry.json].is_null());
        if present.is_empty() && absent.is_empty() {
            return None;
        }
        if is_blank && present.is_empty() {
            return Some("an empty reply".to_owned());
        }

        let is_exact = self.client.platform.has_exact_definitions();
        let address = self.address_attributes();
        let presence = |name: &str| self.attribute(name).map(|attribute| attribute.presence);
        let is_essential = |name: &str| {
            address.contains(&name) || (!is_exact && presence(name) == Some(Presence::Required))
        };
        let is_assigned = |name: &str| {
            !is_exact && address.contains(&name) && presence(name) == Some(Presence::Computed)
        };
        // The id that a user gives to an import or a data source may be another name of the object.
        let has_own_id = !self.data_source && !self.data.follows_import();
        for entry in present
            .iter()
            .filter(|entry| has_own_id && is_assigned(entry.name))
        {
            let own = self.get(entry.name).to_text();
            let found = self.flatten(entry.name, &object[entry.json]);
            if found
                .is_ok_and(|found| !own.is_empty() && !found.to_text().eq_ignore_ascii_case(&own))
            {
                return Some(format!("an object with another {}", entry.json));
            }
        }
        if present.iter().any(|entry| is_essential(entry.name)) {
            return None;
        }
        let is_field = |key: &str| present.iter().any(|entry| entry.json == key);
        match complaint(object, is_field) {
            Some(complaint) if present.is_empty() || !is_exact => Some(complaint),
            _ => {
                let lacks = |name| is_assigned(name) || (present.is_empty() && is_essential(name));
                let lacking = absent.iter().find(|entry| lacks(entry.name))?;
                Some(format!("an object with no {}", lacking.json))
            }
        }
    }
}

/// The error that a reply reports under a key that is no field of the object.
pub(super) fn complaint(reply: &Json, is_field: impl Fn(&str) -> bool) -> Option<String> {
    let mut keys = COMPLAINTS.into_iter();
    let key = keys.find(|key| !reply[key].is_empty() && !is_field(key))?;
    Some(format!("the {key} {}", reply[key]))
}

/// The error for a read that got `found` with a success status.
pub(super) fn disbelief(request: &Request, found: &str) -> Error {
    let cause = format!("the state stays as it is, since the API sent {found}");
    Error::from(NoAnswer::doubted(cause)).context(FailedRequest::new(request))
}
