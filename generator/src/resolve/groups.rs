//! Rules between fields: `conflicts`, `exactly_one_of`, `at_least_one_of` and `required_with`.

use super::context::Context;
use super::keys::type_of;
use super::names::{camel_case, snake_case};
use crate::definition::{self as def, FieldType};
use crate::diagnostic::Spanned;
use crate::ir::{self, Field, Groups, Kind, Presence};

pub(super) fn of_field(cx: &mut Context, definition: &def::Field) -> Groups {
    let mut paths = |written: &def::Texts| {
        written
            .iter()
            .filter_map(|path| group_path(cx, path))
            .collect()
    };
    Groups {
        conflicts_with: paths(&definition.conflicts),
        exactly_one_of: paths(&definition.exactly_one_of),
        at_least_one_of: paths(&definition.at_least_one_of),
        required_with: paths(&definition.required_with),
    }
}

/// A path that names no field is dropped, since the official provider accepts what it would refuse.
fn group_path(cx: &mut Context, path: &Spanned<String>) -> Option<String> {
    let properties = cx.definition.properties.iter();
    let mut candidates = match cx.conventions.definition_paths {
        true => cx.reachable(&cx.definition.properties),
        false => lifted(
            properties
                .chain(&cx.definition.parameters)
                .chain(&cx.definition.virtual_fields),
        ),
    };
    let mut steps = Vec::new();
    let mut holder: Option<&def::Field> = None;
    // As in the official provider, a path that lacks its indexes names nothing.
    for step in path.split(".0.") {
        if let Some(list) = holder.filter(|holder| repeats(holder)) {
            let problem = format!(
                "`{path}` leads through `{}`, which may have many items, so it is ignored",
                list.name
            );
            cx.diagnostics
                .warning(path.span, problem)
                .help("a group can reach only into blocks that stand once");
            return None;
        }
        let Some(field) = candidates.iter().copied().find(answers_to(cx, step)) else {
            cx.diagnostics
                .warning(
                    path.span,
                    format!("`{path}` names no field, so it is ignored"),
                )
                .suggest(step, candidates.iter().map(|field| snake_case(&field.name)))
                .help("a path starts at the resource's `properties`, as in `outer.0.inner`");
            return None;
        };
        if !cx.scope.includes_field(field) {
            return None;
        }
        steps.extend((!field.flatten_object.is_true()).then(|| snake_case(step)));
        candidates = match cx.conventions.definition_paths {
            true => cx.reachable(field.children()),
            false => lifted(field.children().iter()),
        };
        holder = Some(field);
    }
    holder
        .filter(|field| !field.flatten_object.is_true())
        .map(|_| steps.join(".0."))
}

fn answers_to<'a>(cx: &Context, step: &'a str) -> impl Fn(&&def::Field) -> bool + use<'a> {
    let definition_paths = cx.conventions.definition_paths;
    let respell = if definition_paths {
        camel_case
    } else {
        snake_case
    };
    let twin_of = (step.strip_suffix("_wo")).or(step.strip_suffix("_wo_version"));
    let [own, twin_of] = [step, twin_of.unwrap_or(step)].map(|step| (step, respell(step)));
    move |field| {
        let (step, respelled) = if field.write_only.is_true() {
            &twin_of
        } else {
            &own
        };
        match definition_paths {
            true => field.name.value == *step || field.name.value == *respelled,
            false => snake_case(&field.name) == *respelled,
        }
    }
}

/// Settles what needs the whole resource: write-only twins, symmetry, and members that cannot be.
pub(super) fn finish(cx: &mut Context, fields: &mut [Field]) {
    let mut whole = Whole::default();
    visit(fields, "", &mut |field, path| {
        whole
            .twins
            .extend(field.write_only.then(|| path.to_owned()));
        whole
            .required
            .extend((field.presence == Presence::Required).then(|| path.to_owned()));
        if cx.conventions.symmetric_conflicts {
            whole.conflicts.extend(
                field
                    .groups
                    .conflicts_with
                    .iter()
                    .map(|other| (other.clone(), path.to_owned())),
            );
        }
    });
    visit(fields, "", &mut |field, path| {
        let Groups {
            conflicts_with,
            exactly_one_of,
            at_least_one_of,
            required_with,
        } = &mut field.groups;
        conflicts_with.extend(
            whole
                .conflicts
                .iter()
                .filter(|(own, _)| own == path)
                .map(|(_, other)| other.clone()),
        );
        conflicts_with.retain(|other| other != path);
        for group in [&mut *exactly_one_of, &mut *at_least_one_of] {
            let twins: Vec<_> = group
                .iter()
                .map(|member| format!("{member}_wo"))
                .filter(|twin| whole.twins.contains(twin))
                .collect();
            group.extend(twins);
        }
        for group in [
            conflicts_with,
            exactly_one_of,
            at_least_one_of,
            required_with,
        ] {
            group.sort();
            group.dedup();
            if let Some(member) = group.iter().find(|member| whole.required.contains(*member)) {
                cx.diagnostics
                    .warning(
                        field.span,
                        format!("`{member}` is required, so it cannot be in a group of `{path}`"),
                    )
                    .help("drop `required` there, or take it out of the group");
            }
            group.retain(|member| !whole.required.contains(member));
        }
    });
}

#[derive(Default)]
struct Whole {
    twins: std::collections::HashSet<String>,
    required: std::collections::HashSet<String>,
    /// Each field that another conflicts with, and that other.
    conflicts: Vec<(String, String)>,
}

fn visit(fields: &mut [Field], prefix: &str, act: &mut impl FnMut(&mut Field, &str)) {
    for field in fields {
        if let Kind::Inline { fields } = &mut field.kind {
            visit(fields, prefix, act);
            continue;
        }
        let path = format!("{prefix}{}", field.name);
        act(field, &path);
        if let ir::Kind::Object { fields }
        | ir::Kind::Objects { fields, .. }
        | ir::Kind::Keyed { fields, .. } = &mut field.kind
        {
            visit(fields, &format!("{path}.0."), act);
        }
    }
}

fn repeats(field: &def::Field) -> bool {
    match type_of(field) {
        FieldType::Array => {
            field.is_set.is_true() || field.max_size.is_none_or(|size| size.value != 1)
        }
        other => other == FieldType::Map,
    }
}

/// Fields as the schema has them, with flattened objects giving way to their own.
fn lifted<'a>(fields: impl Iterator<Item = &'a def::Field>) -> Vec<&'a def::Field> {
    let mut pending: Vec<_> = fields.collect();
    let mut lifted = Vec::new();
    while let Some(field) = pending.pop() {
        match field.flatten_object.is_true() {
            true => pending.extend(&field.properties),
            false => lifted.push(field),
        }
    }
    lifted
}
