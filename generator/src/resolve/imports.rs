//! The ways to name an existing object: import forms, and the identity.

use super::context::Context;
use super::conventions::Conventions;
use super::keys::{is_output, text};
use super::names::snake_case;
use super::{defaults, field};
use crate::definition as def;
use crate::diagnostic::Spanned;
use crate::ir::{self, Field, IdentityMember, Leaf, Part, Template};
use crate::model::template::{placeholder, placeholders};

/// With `by_identity`, the default form ends in the `identity` fields, and otherwise in the name.
pub(super) fn forms_of_resource(cx: &Context, by_identity: bool) -> Vec<Template> {
    let identity: &[_] = if by_identity {
        &cx.definition.identity
    } else {
        &[]
    };
    import_forms(
        &cx.definition.import_format,
        identity,
        cx.definition,
        &cx.conventions,
    )
}

/// Where `identity` picks the object out of a list, a wrong name in it is that lookup's error.
pub(super) fn check_identity(cx: &mut Context, fields: &[Field]) {
    let definition = cx.definition;
    if definition.list.is_some() || definition.nested_query.is_some() {
        return;
    }
    let known = Vec::from_iter(cx.declared().map(|field| field.name.value.clone()));
    for name in definition.identity.iter() {
        let attribute = snake_case(name);
        if ir::attribute_at(fields, &attribute).is_none()
            && !known.contains(name)
            && !cx.conventions.has_default(&attribute)
        {
            cx.diagnostics
                .warning(name.span, format!("`{name}` in `identity` names no field"))
                .suggest(name, &known);
        }
    }
}

pub(super) fn identity(cx: &mut Context, fields: &[Field]) -> Option<ir::Identity> {
    let definition = cx.definition;
    if !cx.conventions.identity
        || definition.exclude_identity_generation.is_true()
        || definition.exclude_read.is_true()
    {
        return None;
    }
    let longest = forms_of_resource(
        cx,
        !definition.exclude_identity_from_identity_import.is_true(),
    )
    .into_iter()
    .next()?;
    let mut members = Vec::new();
    let declared = [&definition.properties, &definition.parameters];
    for field in declared.map(|fields| cx.reachable(fields)).concat() {
        let name = snake_case(&field.name);
        if longest.has(&name) && ir::attribute_at(fields, &name).is_some() {
            let ty = Some(field::leaf(cx, field))
                .filter(|ty| matches!(ty, Leaf::Int | Leaf::Float | Leaf::Bool));
            members.push(IdentityMember {
                name,
                ty: ty.unwrap_or(Leaf::String),
                required: field.required.is_true() || is_output(field),
            });
        }
    }
    let defaulted = defaults::defaulted(cx)
        .into_iter()
        .filter(|name| longest.has(name))
        .map(|name| (name, false));
    let custom = definition
        .custom_code
        .custom_identity
        .iter()
        .map(|name| (snake_case(name), true));
    for (name, required) in defaulted.chain(custom) {
        if members.iter().all(|member| member.name != name) {
            members.push(IdentityMember {
                name,
                ty: Leaf::String,
                required,
            });
        }
    }
    let version = definition
        .identity_schema_version
        .map_or(1, |version| version.value.max(1));
    (!members.is_empty()).then_some(ir::Identity { version, members })
}

/// The written or default forms and their short forms, the most specific first.
pub(super) fn import_forms(
    written: &[Spanned<String>],
    identity: &[Spanned<String>],
    resource: &def::Resource,
    conventions: &Conventions,
) -> Vec<Template> {
    let mut forms: Vec<String> = written.iter().map(|form| form.value.clone()).collect();
    if forms.is_empty() {
        let tail = match identity {
            [] => joined(["name"]),
            names => joined(names.iter().map(|name| snake_case(name))),
        };
        forms.push(
            match text(&resource.self_link).filter(|_| conventions.owner.is_none()) {
                Some(item) => item.split('?').next().unwrap_or_default().to_owned(),
                None => format!("{}/{tail}", text(&resource.base_url).unwrap_or_default()),
            },
        );
    }
    let first = Template::parse(&forms[0]);
    if !first
        .parts
        .iter()
        .any(|part| matches!(part, Part::Placeholder { wide: true, .. }))
    {
        let without = |is_left_out: &dyn Fn(&str) -> bool| {
            joined(first.names().filter(|name| !is_left_out(name)))
        };
        forms.push(without(&|_| false));
        if let Some(owner) = conventions.owner {
            forms.push(without(&|name| name == owner));
            forms.push(without(&|name| conventions.has_default(name)));
        }
    }
    // A key in brackets, as OData has it, takes no slash.
    forms.sort_by_key(|form| {
        (
            form.matches('/').count(),
            placeholders(form).count(),
            form.ends_with(')'),
        )
    });
    let distinct: indexmap::IndexSet<_> = forms
        .into_iter()
        .rev()
        .filter(|form| !form.is_empty())
        .collect();
    distinct.iter().map(|form| Template::parse(form)).collect()
}

fn joined(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let steps = names.into_iter().map(|name| placeholder(name.as_ref()));
    Vec::from_iter(steps).join("/")
}
