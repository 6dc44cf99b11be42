//! The data source that reads what a resource reads.

use super::context::Context;
use super::keys::terraform_name;
use crate::definition as def;
use crate::diagnostic::Spanned;
use crate::ir::{self, Field, Groups, Kind, Presence, Reading, Template};
use crate::model::path;

/// Takes the fields that only the data source has out of the resource's.
pub(super) fn take_own_fields(cx: &mut Context, fields: &mut Vec<Field>) -> Vec<Field> {
    let Some(def::DataSource::On(options)) = &cx.definition.data_source else {
        return Vec::new();
    };
    let mut taken = Vec::new();
    for written in &options.only {
        let name = cx.attribute_named(written, fields);
        match fields.iter().position(|field| field.name == name) {
            Some(index) => taken.push(fields.remove(index)),
            None if ir::attribute_at(fields, &name).is_some() => {
                let message = format!("`{written}` is not a top-level field");
                cx.diagnostics.error(written.span, message);
            }
            None => {}
        }
    }
    taken
}

pub(super) fn resolve(
    cx: &mut Context,
    type_name: &str,
    lifecycle: &ir::Lifecycle,
    fields: &[Field],
    own_fields: Vec<Field>,
    list: Option<&ir::ListDataSource>,
) -> Option<ir::DataSource> {
    let definition = cx.definition;
    let experimental = definition
        .datasource_experimental
        .as_ref()
        .is_some_and(|source| source.generate.is_true());
    let options = match &definition.data_source {
        Some(def::DataSource::On(options)) => options,
        None if experimental => &def::DataSourceOptions::default(),
        _ => return None,
    };
    let mut in_id: Vec<_> = lifecycle.id.names().map(path::first).collect();
    in_id.dedup();
    in_id.retain(|name| ir::attribute_at(fields, name).is_some());
    let (optional, required) = in_id
        .into_iter()
        .partition(|name| cx.conventions.has_default(name));
    let mut paths = |given: Option<&def::Texts>, derived: Vec<&str>| match given {
        None => derived.into_iter().map(str::to_owned).collect(),
        Some(names) => names
            .iter()
            .map(|name| cx.attribute_named(name, fields))
            .collect(),
    };
    let choice = Choice {
        required: paths(options.required.as_ref(), required),
        optional: paths(options.optional.as_ref(), optional),
        omitted: paths(Some(&options.omit), Vec::new()),
        reveals_secrets: definition.data_source.is_none(),
    };
    let by = keys(cx, options, fields, list);
    let mut fields = [fields, &own_fields].concat();
    choice.apply(&mut fields, "", false);
    if cx.conventions.is_exact() {
        fields.retain(|own| own.presence != Presence::Computed || is_read(own) || own.name == "id");
    }
    if !by.is_empty() {
        let list_url = Template::parse(list.map_or("", |list| &list.listing.operation.url));
        let id = choice.required.iter().rfind(|name| !list_url.has(name));
        let mut names = Vec::from_iter(id.cloned());
        names.extend(by.iter().map(|(name, _)| name.clone()));
        for field in fields.iter_mut().filter(|own| names.contains(&own.name)) {
            field.presence = Presence::OptionalComputed;
            field.groups.exactly_one_of.clone_from(&names);
        }
    }
    Some(ir::DataSource {
        by,
        fields,
        own_fields: own_fields.into_iter().map(|field| field.name).collect(),
        allow_missing: options.allow_missing.is_true(),
        docs: ir::Docs::default(),
        type_name: match &options.name {
            Some(name) => terraform_name(name, cx.diagnostics),
            None => type_name.to_owned(),
        },
    })
}

/// The attributes of `by`, each with the JSON name of the filter that has its name.
fn keys(
    cx: &mut Context,
    options: &def::DataSourceOptions,
    fields: &[Field],
    list: Option<&ir::ListDataSource>,
) -> Vec<(String, Option<String>)> {
    let key = |written: &Spanned<String>| {
        let name = cx.attribute_named(written, fields);
        let field = ir::attribute_at(fields, &name)?;
        let problem = match list {
            None => "it needs a `list_data_source` to search",
            Some(list)
                if list
                    .source
                    .fields
                    .iter()
                    .any(|own| own.send.is_some() && own.presence == Presence::Required) =>
            {
                "the list has a required filter"
            }
            _ if name.contains('.') || field.leaf().is_none() || !is_read(field) => {
                "it is no top-level value that is read"
            }
            Some(list) => {
                let is_for_it = |own: &&Field| {
                    own.send.is_some() && own.name == name && own.leaf() == field.leaf()
                };
                let filter = list.source.fields.iter().find(is_for_it);
                return Some((name, filter.map(|own| own.json_name.clone())));
            }
        };
        cx.diagnostics.error(
            written.span,
            format!("no object can be found by `{written}`, as {problem}"),
        );
        None
    };
    options.by.iter().filter_map(key).collect()
}

pub(super) fn is_read(field: &Field) -> bool {
    matches!(field.read, Reading::Reply { .. } | Reading::KnownKeys)
}

/// Makes fields what a data source has of them when they are no arguments.
pub(super) fn as_output(fields: &mut Vec<Field>) {
    Choice::default().apply(fields, "", false);
}

/// How a data source's attributes differ from its resource's, by dotted paths with no indexes.
#[derive(Default)]
struct Choice {
    required: Vec<String>,
    optional: Vec<String>,
    omitted: Vec<String>,
    /// Nothing is sensitive in those that Magic Modules generates, and users' outputs rely on it.
    reveals_secrets: bool,
}

impl Choice {
    /// A block that is listed keeps the arguments that it has in the resource, at any depth.
    fn apply(&self, fields: &mut Vec<Field>, block: &str, in_listed: bool) {
        fields.retain(|field| !self.omitted.contains(&path::join(block, &field.name)));
        for field in fields {
            if let Kind::Inline { fields } = &mut field.kind {
                self.apply(fields, block, in_listed);
                continue;
            }
            let path = path::join(block, &field.name);
            let holds = |listed: &[String]| listed.iter().any(|own| path::is_within(own, &path));
            let presence = match (holds(&self.required), holds(&self.optional)) {
                (true, _) => Presence::Required,
                (false, true) => Presence::Optional,
                (false, false) if in_listed => field.presence,
                (false, false) => Presence::Computed,
            };
            make_read_only(field, presence);
            field.sensitive &= !self.reveals_secrets;
            if let Some(children) = field.children_mut() {
                let is_listed = self.required.contains(&path) || self.optional.contains(&path);
                self.apply(children, &path, in_listed || is_listed);
            }
        }
    }
}

/// Drops what is about writing an object, and the rules for a value that no user gives.
fn make_read_only(field: &mut Field, presence: Presence) {
    field.presence = presence;
    field.force_new = false;
    field.write_only = false;
    field.send = None;
    field.groups = Groups::default();
    field.default.take_if(|_| presence != Presence::Optional);
    if presence == Presence::Computed {
        field.unlimited = field.exact.is_none();
        field.allowed.clear();
        field.checks.clear();
        if let Kind::List { collection, .. }
        | Kind::Objects { collection, .. }
        | Kind::Keyed { collection, .. }
        | Kind::Nested { collection, .. } = &mut field.kind
        {
            (collection.min, collection.max) = (None, None);
        }
    }
}
