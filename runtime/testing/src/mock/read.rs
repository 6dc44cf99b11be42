//! Reading an object, or the list that holds it.

use serde_json::{Value as Json, json};

use super::body;
use super::call::Call;
use super::object::Object;
use super::state::Service;
use crate::json;
use tfsmith_model::Paging;
use tfsmith_model::api::{List, Resource};

impl Service {
    /// The reply to a read, unless the call is none or finds nothing.
    pub fn read(&mut self, call: &Call) -> Option<Json> {
        let api = self.api.clone();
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
                    reply = Some(body::reply(&resource.read, object.show(&api)));
                    object.pending_reads = object.pending_reads.saturating_sub(1);
                }
            }
        }
        let mut reply = reply.or_else(|| self.untouched(call));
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
        let mut resources = self.api.resources.iter();
        resources.find_map(|(name, resource)| {
            let bindings = call.matches(&resource.read).filter(|_| resource.exists)?;
            let mut object = Object::place(&self.api, resource, call, bindings, 0);
            object.owners.insert(name.clone());
            object.settle(resource, call);
            Some(body::reply(&resource.read, object.show(&self.api)))
        })
    }

    fn items(&self, name: &str, resource: &Resource, list: &List, call: &Call) -> Vec<Json> {
        let is_past = |key: &str, first: u32| {
            (call.request.parameter(key)).is_some_and(|page| page != first.to_string())
        };
        let is_later_page = match &resource.read.paging {
            Paging::Number { parameter, first } => is_past(parameter, *first),
            Paging::Offset { parameter } => is_past(parameter, 0),
            Paging::None | Paging::Token { .. } | Paging::Url { .. } => false,
        };
        let given = call.parameters(&resource.read);
        let is_listed = |object: &&Object| {
            object.owners.contains(name)
                && (&object.scope, object.path.as_str()) == (&call.scope, call.path)
                && (given.iter()).all(|(name, value)| object.selector.get(name) == Some(value))
        };
        let item = |object: &Object| match list.identity.first().filter(|_| list.of_ids) {
            Some(name) => json!(object.selector.get(name)),
            None => object.show(&self.api),
        };
        let objects = self.objects.iter().filter(|_| !is_later_page);
        objects.filter(is_listed).map(item).collect()
    }
}
