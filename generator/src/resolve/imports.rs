//! The ways to name an existing object: import forms, and the identity.

use super::field::is_output;
use super::names::snake_case;
use super::resource::{Resolver, text};
use crate::definition as def;
use crate::ir::{self, Field, IdentityMember, Leaf, Part, Template};

impl Resolver<'_> {
    /// With `by_identity`, the default form ends in the `identity` fields, and otherwise in the name.
    pub fn import_forms(&self, by_identity: bool) -> Vec<Template> {
        let identity: &[_] = if by_identity {
            &self.definition.identity
        } else {
            &[]
        };
        import_forms(
            &self.definition.import_format,
            identity,
            self.definition,
            self.conventions.provider_defaults,
        )
    }

    /// Where `identity` picks the object out of a list, a wrong name in it is that lookup's error.
    pub fn check_identity(&mut self, fields: &[Field]) {
        let definition = self.definition;
        if definition.list.is_some() || definition.nested_query.is_some() {
            return;
        }
        let known = Vec::from_iter(self.declared().map(|field| field.name.value.clone()));
        for name in definition.identity.iter() {
            let attribute = snake_case(name);
            if ir::attribute_at(fields, &attribute).is_none()
                && !known.contains(name)
                && !self.is_provider_default(&attribute)
            {
                self.diagnostics
                    .warning(name.span, format!("`{name}` in `identity` names no field"))
                    .suggest(name, &known);
            }
        }
    }

    pub fn identity(&mut self, fields: &[Field]) -> Option<ir::Identity> {
        let definition = self.definition;
        if !self.conventions.identity
            || definition.exclude_identity_generation.is_true()
            || definition.exclude_read.is_true()
        {
            return None;
        }
        let longest = self
            .import_forms(!definition.exclude_identity_from_identity_import.is_true())
            .into_iter()
            .next()?;
        let mut members = Vec::new();
        for field in definition.properties.iter().chain(&definition.parameters) {
            let name = snake_case(&field.name);
            if longest.has(&name) && ir::attribute_at(fields, &name).is_some() {
                let ty = Some(self.leaf(field))
                    .filter(|ty| matches!(ty, Leaf::Int | Leaf::Float | Leaf::Bool));
                members.push(IdentityMember {
                    name,
                    ty: ty.unwrap_or(Leaf::String),
                    required: field.required.is_true() || is_output(field),
                });
            }
        }
        let defaulted = self
            .defaulted()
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
}

/// The written or default forms and their short forms, the most specific first.
pub(super) fn import_forms(
    written: &[crate::diagnostic::Spanned<String>],
    identity: &[crate::diagnostic::Spanned<String>],
    resource: &def::Resource,
    has_provider_defaults: bool,
) -> Vec<Template> {
    let mut forms: Vec<String> = written.iter().map(|form| form.value.clone()).collect();
    if forms.is_empty() {
        let tail = match identity {
            [] => placeholders(["name"]),
            names => placeholders(names.iter().map(|name| snake_case(name))),
        };
        forms.push(
            match text(&resource.self_link).filter(|_| !has_provider_defaults) {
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
        let optional: &[&[&str]] = match has_provider_defaults {
            true => &[&[], &["project"], &["project", "region", "zone"]],
            false => &[&[]],
        };
        forms.extend(
            optional.iter().map(|left_out| {
                placeholders(first.names().filter(|name| !left_out.contains(name)))
            }),
        );
    }
    forms.sort_by_key(|form| (form.matches('/').count(), form.matches("{{").count()));
    let distinct: indexmap::IndexSet<_> = forms
        .into_iter()
        .rev()
        .filter(|form| !form.is_empty())
        .collect();
    distinct.iter().map(|form| Template::parse(form)).collect()
}

fn placeholders(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names
        .into_iter()
        .map(|name| format!("{{{{{name}}}}}"))
        .collect::<Vec<_>>()
        .join("/")
}
