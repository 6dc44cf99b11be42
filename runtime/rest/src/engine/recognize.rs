//! Telling the object from whatever else comes with a success status.

use tfsmith_model::Envelope;
use tfsmith_model::template::placeholders;
use tfsmith_plugin::{Error, Presence, Result};

use crate::convert::FlattenKind;
use crate::operation::unwrapped;
use crate::primitives::kind_of;
use crate::send::FailedRequest;
use crate::{Context, Creation, Flatten, Json, JsonPath, NoAnswer, Request, RestResource};

/// The keys under which an API says that something went wrong.
const COMPLAINTS: [&str; 4] = ["error", "errors", "message", "detail"];

impl Context<'_> {
    /// Sends a read once, and gives the decoded object, or `None` if the reply says that it is gone.
    pub(super) fn read_object(&mut self, request: &Request) -> Result<Option<Json>> {
        let resource = self.resource()?;
        let read = self.reading()?;
        let reply = self.attempt(request)?;
        let is_blank = reply.json.is_none();
        // Where the reply is one field's value, null is that of an unset one.
        let is_value = |own| matches!(Envelope::parse(own), Ok(Envelope::Attribute(_)));
        let may_be_null = read.reply.is_some_and(is_value) && !resource.null_when_gone;
        if let Some(json) =
            (reply.json.as_ref()).filter(|json| unwrapped(&read, json).is_null() && !may_be_null)
        {
            let advice = "null (if that means gone, give the resource `null_when_gone: true`)";
            return match failure(json) {
                None if resource.null_when_gone => Ok(None),
                failure => Err(disbelief(request, failure.as_deref().unwrap_or(advice))),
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

    /// Sends a read whose reply is written back in part, and believes only an object.
    pub fn send_for_object(&self, request: &Request) -> Result<Json> {
        self.send_and_read(request, |reply| match reply.json {
            Some(json) if json.is_object() => match failure(&json) {
                None => Ok(json),
                Some(failure) => Err(disbelief(request, &failure)),
            },
            _ => Err(disbelief(request, "no object")),
        })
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

        let is_field = |key: &str| present.iter().any(|entry| entry.json == key);
        let complaint = complaint(object, is_field);
        let address = self.address_attributes();
        let lacking = |is_needed: &dyn Fn(&str) -> bool| {
            let entry = absent.iter().find(|entry| is_needed(entry.name))?;
            Some(format!("an object with no {}", entry.json))
        };
        if self.client.platform.has_exact_definitions() {
            let stranger = complaint.or_else(|| lacking(&|name| address.contains(&name)));
            return stranger.filter(|_| present.is_empty());
        }

        let presence = |name: &str| self.attribute(name).map(|attribute| attribute.presence);
        let is_essential = |name: &str| {
            (address.contains(&name) || presence(name) == Some(Presence::Required))
                && !self.is_unreturned(name)
        };
        let is_assigned =
            |name: &str| is_essential(name) && presence(name) == Some(Presence::Computed);
        let only_names_it = present.iter().all(|entry| address.contains(&entry.name));
        match (complaint, lacking(&is_essential)) {
            (Some(complaint), lack) if lack.is_some() || only_names_it => Some(complaint),
            // Settings may have no value yet.
            (_, Some(lack)) if present.is_empty() && resource.creation != Creation::Singleton => {
                Some(lack)
            }
            // The first read may show another spelling of the address, or that it is not returned.
            _ if self.is_new() || self.data.follows_import() => None,
            _ => lacking(&is_assigned).or_else(|| self.other_address(&present, object)),
        }
    }

    /// A redirect or a cache may give another object, which the next apply would then replace.
    fn other_address(&self, present: &[&Flatten], object: &Json) -> Option<String> {
        let url = self.reading().ok()?.url;
        let is_fixed = |name: &str| {
            placeholders(url).any(|part| part == name)
                && (self.attribute(name))
                    .is_some_and(|own| own.force_new || own.presence == Presence::Computed)
        };
        let differs = |entry: &Flatten| {
            let own = self.get(entry.name).to_text();
            (self.flatten(entry.name, &object[entry.json]))
                .is_ok_and(|found| !found.to_text().eq_ignore_ascii_case(&own))
        };
        let other = (present.iter()).find(|entry| is_fixed(entry.name) && differs(entry))?;
        Some(format!("an object with another {}", other.json))
    }
}

/// The errors that a reply lists beside an empty result.
pub(crate) fn failure(reply: &Json) -> Option<String> {
    complaint(reply, |key| !key.starts_with("error"))
}

/// The error that a reply reports under a key that is no field of the object.
pub(crate) fn complaint(reply: &Json, is_field: impl Fn(&str) -> bool) -> Option<String> {
    let mut keys = COMPLAINTS.into_iter();
    let key = keys.find(|key| !reply[key].is_empty() && !is_field(key))?;
    Some(format!("the {key} {}", reply[key]))
}

/// The error for a read that got `found` with a success status.
pub(crate) fn disbelief(request: &Request, found: &str) -> Error {
    let cause = format!("the state stays as it is, since the API sent {found}");
    Error::from(NoAnswer::doubted(cause)).context(FailedRequest::new(request))
}
