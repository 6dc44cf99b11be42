//! Requests about one object whose effect a definition declares.

use serde_json::Value as Json;
use tfsmith_model::api::{Action, Resource, Type};

use super::call::Call;
use super::fields;
use super::object::Object;
use super::state::Service;
use crate::json;
use crate::template::{Bindings, render_json};

impl Service {
    /// The reply, unless the call is no action on an object that exists.
    pub fn act(&mut self, call: &Call) -> Option<Json> {
        let api = self.api.clone();
        let mut actions = (api.resources.iter())
            .flat_map(|(name, resource)| resource.actions.iter().map(move |own| (name, own)));
        let (name, action, given, index) = actions.find_map(|(name, action)| {
            let given = call.matches(&action.operation)?;
            let is_meant = |object: &Object| object.owners.contains(name) && agrees(object, &given);
            let index = (self.objects.iter().position(is_meant))
                .or_else(|| self.keep_existing(name, &api.resources[name], call, &given))?;
            Some((name, action, given, index))
        })?;
        let object = &mut self.objects[index];
        if !action.reads {
            object.writes += 1;
            object.body = changed(&api.resources[name], action, object, call, &given);
        }
        let mut shown = object.clone();
        shown.body = object.show(&api);
        Some(match &action.reply {
            Some(reply) => filled(reply, &shown, call, &given),
            None if action.operation.wait => {
                (self.operations).succeed(&api.conventions.job, call, &shown.path, shown.body)
            }
            None => shown.body,
        })
    }

    /// The position of an object that is there from the start, which another resource may have written.
    fn keep_existing(
        &mut self,
        name: &str,
        resource: &Resource,
        call: &Call,
        given: &Bindings,
    ) -> Option<usize> {
        let new = (resource.exists).then(|| self.made_up(name, resource, call, given.clone()))?;
        let index = self.objects.iter().position(|own| own.is_at(&new));
        let index = index.unwrap_or_else(|| {
            self.objects.push(new);
            self.objects.len() - 1
        });
        self.objects[index].owners.insert(name.to_owned());
        Some(index)
    }
}

fn agrees(object: &Object, given: &Bindings) -> bool {
    (given.iter()).all(|(name, value)| object.bindings.get(name).is_none_or(|own| own == value))
}

fn changed(
    resource: &Resource,
    action: &Action,
    object: &Object,
    call: &Call,
    given: &Bindings,
) -> Json {
    let mut body = object.body.clone();
    let value = |template| filled(template, object, call, given);
    for (path, template) in &action.sets {
        let value = typed(resource, path, value(template));
        let value = Some(value).filter(|value| !value.is_null());
        json::set(&mut body, &json::keys(path), value);
    }
    for (path, template) in &action.merges {
        let mut merged = json::get(&body, path).cloned().unwrap_or_default();
        super::patch::merge(&mut merged, &value(template));
        json::set(&mut body, &json::keys(path), Some(merged));
    }
    for (path, template) in &action.drops {
        let (mut items, gone) = (
            items(json::get(&body, path).cloned()),
            items(Some(value(template))),
        );
        items.retain(|item| !gone.iter().any(|gone| stands_for(gone, item)));
        json::set(&mut body, &json::keys(path), Some(items.into()));
    }
    for (path, template) in &action.adds {
        let all = [
            items(json::get(&body, path).cloned()),
            items(Some(value(template))),
        ];
        json::set(&mut body, &json::keys(path), Some(all.concat().into()));
    }
    body
}

/// A URL holds a number or a boolean as text.
fn typed(resource: &Resource, path: &str, value: Json) -> Json {
    let names = Vec::from_iter(tfsmith_model::path::names(path)).join(".");
    let parsed = match (fields::at(&resource.fields, &names), value.as_str()) {
        (Some(field), Some(text)) if matches!(field.ty, Type::Integer | Type::Boolean) => {
            text.parse().ok()
        }
        _ => None,
    };
    parsed.unwrap_or(value)
}

/// The value at a path, in which `*` stands for each item of a list.
fn gathered(json: &Json, path: &str) -> Json {
    match path.split_once(".*.") {
        Some((list, rest)) => (items(json::get(json, list).cloned()).iter())
            .map(|item| gathered(item, rest))
            .collect(),
        None => json::get(json, path).cloned().unwrap_or_default(),
    }
}

fn items(value: Option<Json>) -> Vec<Json> {
    match value.unwrap_or_default() {
        Json::Null => Vec::new(),
        Json::Array(items) => items,
        item => vec![item],
    }
}

fn stands_for(pattern: &Json, item: &Json) -> bool {
    match pattern {
        Json::Object(entries) => entries.iter().all(|(key, value)| item[key] == *value),
        other => other == item,
    }
}

fn filled(template: &Json, object: &Object, call: &Call, given: &Bindings) -> Json {
    let sent = &call.request.body;
    render_json(template, &|name| match name.strip_prefix("body.") {
        Some(path) => Some(gathered(sent, path)),
        None if name == "body" => Some(sent.clone()),
        None => (given.get(name).map(|own| own.as_str().into())).or_else(|| object.value_of(name)),
    })
}
