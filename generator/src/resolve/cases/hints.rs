//! What the test driver must know of each attribute to give it values.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::ir::{self, Argument, Field, Hint, Kind, Leaf, Literal, Presence, Reading, Rule, api};
use crate::model::path;
use crate::model::template::placeholders;

/// By attribute path, with no indexes.
pub(super) fn of(resource: &ir::Resource, api: Option<&api::Resource>) -> BTreeMap<String, Hint> {
    let life = &resource.lifecycle;
    let mut walk = Walk {
        resource,
        hints: BTreeMap::new(),
    };
    walk.fields(
        &resource.fields,
        api.map(|api| &api.fields),
        "",
        false,
        true,
    );
    if life
        .deletion_policy
        .as_ref()
        .is_some_and(|default| default != "DELETE")
    {
        let policy = walk.hints.entry("deletion_policy".to_owned()).or_default();
        (policy.sample, policy.needed) = (Some(json!("DELETE")), true);
    }
    // What the mock sets after each write need not be what was sent.
    let set = api.and_then(|api| api.sets.as_ref()?.as_object());
    for field in resource.fields.iter().filter(|own| own.exact.is_some()) {
        if set.is_some_and(|keys| keys.contains_key(&field.json_name)) {
            walk.hints.entry(field.name.clone()).or_default().hooked = true;
        }
    }
    walk.hints
}

struct Walk<'a> {
    resource: &'a ir::Resource,
    hints: BTreeMap<String, Hint>,
}

impl Walk<'_> {
    /// `fixed` is whether the enclosing object is. `top` is whether the fields are the body's own.
    fn fields(
        &mut self,
        fields: &[Field],
        api: Option<&api::Fields>,
        block: &str,
        fixed: bool,
        top: bool,
    ) {
        for field in fields {
            let api = api.and_then(|fields| match field.variant {
                Some(ir::Variant::Fields(_)) => fields.get(&api::variant_key(&field.json_name)),
                _ => fields.get(&field.json_name),
            });
            let fixed = fixed || (top && !self.is_updated(field));
            let path = path::join(block, &field.name);
            let below = match field.kind {
                Kind::Inline { .. } => block.to_owned(),
                _ => {
                    let hint = self.hint(field, api, &path, fixed);
                    if hint != Hint::default() {
                        self.hints.insert(path.clone(), hint);
                    }
                    path
                }
            };
            if field.presence != Presence::Computed {
                self.fields(
                    field.children(),
                    api.and_then(|api| api.ty.fields()),
                    &below,
                    fixed,
                    false,
                );
            }
            // An inline object is sent only if one of its attributes is set.
            if let Kind::Inline { fields } = &field.kind
                && api.is_some_and(|api| api.required)
                && !fields.iter().any(|own| own.presence == Presence::Required)
                && let Some(first) = fields.iter().find(|own| own.presence != Presence::Computed)
            {
                let path = path::join(block, &first.name);
                self.hints.entry(path).or_default().needed = true;
            }
        }
    }

    /// Whether a change to a top-level field, or below it, can reach the API.
    fn is_updated(&self, field: &Field) -> bool {
        let life = &self.resource.lifecycle;
        let mut in_main = life.changes.iter().flat_map(|changes| &changes.fields);
        let mut in_groups = life.field_updates.iter().flat_map(|group| &group.fields);
        field.read == Reading::KnownKeys
            || in_main.any(|sent| sent.name == field.name)
            || in_groups.any(|name| *name == field.name)
    }

    /// Whether the attribute is part of the object's address.
    fn names_object(&self, path: &str) -> bool {
        let life = &self.resource.lifecycle;
        let in_url = life.read.iter().flat_map(|read| placeholders(&read.url));
        let listed = life.nested.iter().flat_map(|nested| &nested.identity);
        (life
            .id
            .names()
            .chain(in_url)
            .chain(listed.map(String::as_str)))
        .any(|name| path::without_indexes(name) == path)
    }

    fn hint(&self, field: &Field, api: Option<&api::Field>, path: &str, fixed: bool) -> Hint {
        let mut hint = Hint {
            unread: !matches!(field.read, Reading::Reply { hook: None, .. })
                || api.is_some_and(|api| api.shown_once),
            ..Hint::default()
        };
        if field.presence == Presence::Computed {
            return hint;
        }
        let life = &self.resource.lifecycle;
        let has_path = |url| placeholders(url).any(|name| name == path);
        let in_create_url = has_path(&life.create.url);
        let in_create_path = has_path(life.create.url.split('?').next().unwrap_or_default());
        let at_root = path::parent(path).is_empty();
        let is_unsent = field.send.is_none() && field.read != Reading::KnownKeys;
        hint.filled = api.is_some_and(|api| api.default.is_some());
        hint.names_object = self.names_object(path);
        hint.fixed = fixed || hint.names_object || (is_unsent && at_root);
        add_values(field, api, &mut hint);
        let expander = field.send.as_ref().and_then(|send| send.hook.as_ref());
        let set_key = match &field.kind {
            Kind::List { collection, .. } => collection.set_key.as_ref(),
            _ => None,
        };
        let mut hooks = [&field.suppress, &field.normalize].into_iter().flatten();
        hint.hooked = hooks.next().or(expander).or(set_key).is_some()
            || matches!(field.read, Reading::Reply { hook: Some(_), .. });
        hint.collection = (expander.filter(|hook| hook.function == "expand_reference")).and_then(
            |hook| match hook.arguments.first()? {
                Argument::String(collection) => Some(collection.clone()),
                _ => None,
            },
        );

        let is_block = !field.children().is_empty();
        if field.sample == Some(json!({})) {
            hint.needed = true;
            return hint;
        }
        hint.sample = field.sample.clone();
        if field.presence == Presence::Required {
            return hint;
        }
        if is_hollow(field)
            || api.is_some_and(|api| api.output && field.presence != Presence::Optional)
        {
            hint.sample.get_or_insert(json!([]));
            return hint;
        }
        if !field.groups.is_empty() || field.variant.is_some() {
            return hint;
        }
        let has_no_fallback = field.presence == Presence::Optional && field.default.is_none();
        if hint.names_object || in_create_path {
            hint.needed =
                (has_no_fallback || in_create_path || (in_create_url && field.default.is_none()))
                    && !life.defaulted.contains(&field.name);
        } else if is_unsent && !in_create_url && at_root {
            // Only hooks read it, so its meaning is unknown.
            hint.needed = is_guard(field);
            hint.sample
                .get_or_insert(if hint.needed { json!(false) } else { json!([]) });
        } else {
            hint.needed = api.is_some_and(|api| api.required) && (has_no_fallback || is_block);
        }
        hint
    }
}

/// Whether it is a block in which nothing can be set, and which is lost when it is empty.
fn is_hollow(field: &Field) -> bool {
    let (Kind::Object { fields } | Kind::Objects { fields, .. }) = &field.kind else {
        return false;
    };
    let travels_empty =
        (field.send.as_ref()).is_some_and(|send| send.allow_empty_object && send.even_empty);
    !travels_empty
        && field.exact.is_none()
        && fields
            .iter()
            .all(|own| own.presence == Presence::Computed || is_hollow(own))
}

/// Whether it is a switch that keeps the object from being destroyed.
fn is_guard(field: &Field) -> bool {
    field.default == Some(Literal::Bool(true)) && field.name.contains("protection")
}

/// Adds the values that a field's type and checks point to.
fn add_values(field: &Field, api: Option<&api::Field>, hint: &mut Hint) {
    if let Some(ty) = field.leaf() {
        match (ty, api.map(|api| api.ty.element())) {
            (Leaf::Json, _) => hint.prefer = vec![json!(r#"{"key":"a"}"#), json!(r#"{"key":"b"}"#)],
            (Leaf::String, Some(api::Type::Time)) => {
                hint.prefer = vec![json!("2030-01-02T03:04:05Z"), json!("2031-01-02T03:04:05Z")];
            }
            // Neither survives a passage through a float.
            (Leaf::Int, Some(api::Type::Int64)) => {
                hint.prefer = vec![json!((1_i64 << 53) + 1), json!((1_i64 << 53) + 3)];
            }
            _ => {}
        }
    }
    for check in &field.checks {
        match &check.rule {
            Rule::Pattern { regex } => hint.patterns.push(regex.clone()),
            Rule::Range { min, max } => {
                let middle = min.zip(*max).map(|(min, max)| min.midpoint(max));
                let near = [
                    *max,
                    min.map(|min| min + 1.0),
                    middle,
                    *min,
                    max.map(|max| max - 1.0),
                ];
                hint.candidates
                    .extend(near.into_iter().flatten().map(Json::from));
            }
            Rule::Length { min, .. } => {
                let length = min.unwrap_or(1).clamp(1, 4096);
                hint.patterns.push(format!("[a-z]{{{length}}}"));
            }
            Rule::Named { .. } => {
                let arguments = check.hook.iter().flat_map(|hook| &hook.arguments);
                arguments.for_each(|argument| add_argument(argument, hint));
            }
        }
    }
}

/// A validator's constants are mostly its bounds, its allowed values or its pattern.
fn add_argument(argument: &Argument, hint: &mut Hint) {
    match argument {
        Argument::String(text) if text.contains(['^', '[', '(', '\\']) => {
            hint.patterns.push(text.clone())
        }
        Argument::String(text) => hint.candidates.push(json!(text)),
        Argument::Int(number) => hint
            .candidates
            .extend([*number, number.saturating_add(1)].map(Json::from)),
        Argument::Float(number) => hint.candidates.push(json!(number)),
        Argument::Bool(_) => {}
        Argument::List(items) | Argument::Tuple(items) => {
            items.iter().for_each(|item| add_argument(item, hint));
        }
    }
}
