//! Reading an object, or the list that holds it.

use serde_json::{Value as Json, json};

use super::call::Call;
use super::object::Object;
use super::state::Service;
use super::{body, envelope};
use crate::json;
use crate::template::{Bindings, Pattern};
use tfsmith_model::Paging;
use tfsmith_model::api::{List, Resource};

impl Service {
    /// The reply to a read, unless the call is none or finds nothing.
    pub fn read(&mut self, call: &Call) -> Option<Json> {
        let api = self.api.clone();
        if let Some(listed) = api
            .resources
            .iter()
            .find_map(|(name, own)| self.listing(name, own, call))
        {
            return Some(listed);
        }
        let mut reply = None;
        let mut lists = Vec::new();
        for (name, resource) in &api.resources {
            let Some(bindings) = call.matches(&resource.read) else {
                continue;
            };
            if let Some(list) = &resource.list {
                lists.push((list, self.items(name, resource, list, call)));
            } else if reply.is_none() {
                let is_meant = |object: &&mut Object| {
                    object.path == call.path
                        && object.is_meant(resource, &resource.read, call, &bindings)
                };
                if let Some(object) = self.objects.iter_mut().find(is_meant) {
                    reply = Some(body::reply(resource, &resource.read, object.show(&api)));
                    object.pending_reads = object.pending_reads.saturating_sub(1);
                }
            }
        }
        let mut reply = reply.or_else(|| self.untouched(call));
        if reply.is_none() && !lists.is_empty() {
            // What else the parent holds.
            reply = self.fixed_reply(call);
        }
        for (list, items) in lists {
            let omitted = api.conventions.omit_zero && items.is_empty() && !list.keys.is_empty();
            let reply = reply.get_or_insert_with(|| json!({}));
            if !omitted {
                json::set(reply, &list.keys, Some(items.into()));
            }
        }
        reply
    }

    /// An object that is there from the start and has not been written.
    fn untouched(&self, call: &Call) -> Option<Json> {
        // `shops/{{shop}}` must not pass for a missing `shops/{{shop}}/shelves/{{name}}`.
        let fits = |own: &Resource| {
            let read = Pattern::path_of(&own.read);
            read.capture_segments(call.path).is_some()
        };
        let any_fits = self.api.resources.values().any(fits);
        let mut resources = (self.api.resources.iter()).filter(|(_, own)| fits(own) || !any_fits);
        resources.find_map(|(name, resource)| {
            let is_there = resource.exists || (resource.is_read_only && resource.list.is_none());
            let bindings = call.matches(&resource.read).filter(|_| is_there)?;
            let object = self.made_up(name, resource, call, bindings);
            Some(body::reply(
                resource,
                &resource.read,
                object.show(&self.api),
            ))
        })
    }

    pub fn made_up(
        &self,
        name: &str,
        resource: &Resource,
        call: &Call,
        bindings: Bindings,
    ) -> Object {
        let id = u64::from(resource.is_read_only);
        let mut object = Object::place(&self.api, resource, call, bindings, id);
        object.owners.insert(name.to_owned());
        object.settle(resource, call);
        object
    }

    /// The reply to the request with which data sources list the objects. It heeds no filter.
    fn listing(&self, name: &str, resource: &Resource, call: &Call) -> Option<Json> {
        let listing = resource.listing.as_ref()?;
        Pattern::path_of(&listing.operation).capture_segments(call.path)?;
        let given = call.matches(&listing.operation)?;
        let made_up =
            (resource.is_read_only).then(|| self.made_up(name, resource, call, given.clone()));
        let is_listed = |object: &&Object| {
            object.owners.contains(name)
                && (given.iter())
                    .all(|(name, value)| object.bindings.get(name).is_none_or(|own| own == value))
        };
        let objects = (self.objects.iter().chain(&made_up).filter(is_listed))
            .filter(|_| !is_later_page(&listing.operation.paging, call));
        let items = objects.map(|object| self.item(resource, listing.item.as_deref(), object));
        let mut reply = json!({});
        json::set(&mut reply, &listing.keys, Some(Json::from_iter(items)));
        Some(reply)
    }

    fn item(&self, resource: &Resource, layout: Option<&str>, object: &Object) -> Json {
        let mut shown = object.show(&self.api);
        // Items have the key that only their own URLs hold.
        let own = Pattern::path_of(&resource.read).0;
        if let Some((name, key)) =
            (own.names().last()).and_then(|name| object.bindings.get_key_value(name))
            && resource.list.is_none()
            && !resource.identity.contains_key(name)
        {
            shown[name] = key.as_str().into();
        }
        layout
            .map(|layout| envelope::close(resource, layout, &shown))
            .unwrap_or(shown)
    }

    fn items(&self, name: &str, resource: &Resource, list: &List, call: &Call) -> Vec<Json> {
        let made_up = (resource.is_read_only).then(|| {
            self.made_up(
                name,
                resource,
                call,
                call.matches(&resource.read).unwrap_or_default(),
            )
        });
        let given = call.parameters(&resource.read);
        let is_listed = |object: &&Object| {
            object.owners.contains(name)
                && (&object.scope, object.path.as_str()) == (&call.scope, call.path)
                && (given.iter()).all(|(name, value)| object.selector.get(name) == Some(value))
        };
        let item = |object: &Object| match list.identity.first().filter(|_| list.of_ids) {
            Some(name) => json!(object.selector.get(name)),
            None => self.item(resource, list.item.as_deref(), object),
        };
        let objects = (self.objects.iter().chain(&made_up))
            .filter(|_| !is_later_page(&resource.read.paging, call));
        objects.filter(is_listed).map(item).collect()
    }
}

/// The first page holds all.
fn is_later_page(paging: &Paging<String>, call: &Call) -> bool {
    let (key, first) = match paging {
        Paging::Number { parameter, first } => (parameter, *first),
        Paging::Offset { parameter } => (parameter, 0),
        Paging::None | Paging::Token { .. } | Paging::Url { .. } => return false,
    };
    let in_body = || json::text(json::get(&call.request.body, key)?);
    let asked = call
        .request
        .parameter(key)
        .map(str::to_owned)
        .or_else(in_body);
    asked.is_some_and(|page| page != first.to_string())
}
