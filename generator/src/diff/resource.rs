//! Changes to a resource as a whole.

use super::field::Fields;
use super::markup::code;
use super::{Log, Rule, groups};
use crate::diagnostic::Span;
use crate::ir::{self, Part, Resource, Template};

pub(super) fn compare(old: &Resource, new: &Resource, log: &mut Log) {
    let span = new.span;
    let upgrades = |from| {
        new.hooks
            .upgraders
            .iter()
            .any(|(version, _)| *version == from)
    };
    let is_upgraded = (old.schema_version..new.schema_version).any(upgrades);
    Fields { log, is_upgraded }.compare(&old.fields, &new.fields, "", true);
    groups::compare(&old.fields, &new.fields, log);

    if new.schema_version < old.schema_version {
        let detail = format!(
            "the schema version fell from {} to {}",
            old.schema_version, new.schema_version
        );
        log.add(Rule::StateShapeChanged, "", span, detail);
    }
    for (version, _) in old
        .hooks
        .upgraders
        .iter()
        .filter(|(version, _)| !upgrades(*version))
    {
        log.add(
            Rule::StateShapeChanged,
            "",
            span,
            format!("the upgrader from version {version} is gone"),
        );
    }
    if old.lifecycle.id != new.lifecycle.id {
        log.add(
            Rule::IdChanged,
            "",
            span,
            format!(
                "the id was {}, and is {}",
                code(&old.lifecycle.id),
                code(&new.lifecycle.id)
            ),
        );
    }
    import_forms(
        &old.lifecycle.import_forms,
        &new.lifecycle.import_forms,
        span,
        log,
    );
    identity(old.identity.as_ref(), new.identity.as_ref(), span, log);
    timeouts(old.timeouts, new.timeouts, span, log);
    if let (Some(was), Some(is)) = (
        &old.lifecycle.deletion_policy,
        &new.lifecycle.deletion_policy,
    ) && was != is
    {
        log.add(
            Rule::DefaultChanged,
            "deletion_policy",
            span,
            format!("the default was {}, and is {}", code(was), code(is)),
        );
    }
    if requests(&old.lifecycle) != requests(&new.lifecycle) {
        log.add(Rule::RequestsChanged, "", span, "a method or a URL changed");
    }
    if old.deprecation.is_none() && new.deprecation.is_some() {
        log.add(Rule::Deprecated, "", span, "deprecated");
    }
    if old.description != new.description {
        log.add(
            Rule::DescriptionChanged,
            "",
            span,
            "the description changed",
        );
    }
}

/// Its other attributes are its resource's, and are reported there.
pub(super) fn compare_data_sources(
    old: &ir::DataSource,
    new: &ir::DataSource,
    span: Span,
    log: &mut Log,
) {
    for name in new
        .required
        .iter()
        .filter(|name| !old.required.contains(name))
    {
        log.add(Rule::NowRequired, name, span, "now required");
    }
    let is_settable = |name: &&String| new.required.contains(name) || new.optional.contains(name);
    for name in old
        .required
        .iter()
        .chain(&old.optional)
        .filter(|name| !is_settable(name))
    {
        log.add(Rule::NoLongerSettable, name, span, "no longer an argument");
    }
}

pub(super) fn compare_iam(old: &ir::Iam, new: &ir::Iam, log: &mut Log) {
    Fields {
        log,
        is_upgraded: false,
    }
    .compare(&old.fields, &new.fields, "", true);
    import_forms(&old.forms, &new.forms, new.span, log);
    if old.path != new.path {
        log.add(
            Rule::IdChanged,
            "",
            new.span,
            format!(
                "the id began {}, and begins {}",
                code(&old.path),
                code(&new.path)
            ),
        );
    }
}

fn import_forms(old: &[Template], new: &[Template], span: Span, log: &mut Log) {
    for form in old
        .iter()
        .filter(|form| !new.iter().any(|other| covers(other, form)))
    {
        log.add(
            Rule::ImportFormLost,
            "",
            span,
            format!("{} is no longer an import form", code(form)),
        );
    }
}

/// Whether `wider` matches every id that `form` does, whatever the placeholders are called.
fn covers(wider: &Template, form: &Template) -> bool {
    let covers_part = |parts: (&Part, &Part)| match parts {
        (
            Part::Placeholder {
                wide: takes_slashes,
                ..
            },
            Part::Placeholder {
                wide: has_slashes, ..
            },
        ) => *takes_slashes || !has_slashes,
        (wider, part) => wider == part,
    };
    wider.parts.len() == form.parts.len() && wider.parts.iter().zip(&form.parts).all(covers_part)
}

fn identity(old: Option<&ir::Identity>, new: Option<&ir::Identity>, span: Span, log: &mut Log) {
    let (old, new) = match (old, new) {
        (Some(old), Some(new)) => (old, new),
        (Some(_), None) => return log.add(Rule::IdentityChanged, "", span, "the identity is gone"),
        (None, Some(_)) => {
            return log.add(Rule::Loosened, "", span, "it can be imported by identity");
        }
        (None, None) => return,
    };
    let keeps = |member: &ir::IdentityMember| {
        new.members.iter().any(|own| {
            own.name == member.name && own.ty == member.ty && own.required <= member.required
        })
    };
    if old.version != new.version
        || old.members.len() != new.members.len()
        || !old.members.iter().all(keeps)
    {
        let shown = |identity: &ir::Identity| {
            let member = |member: &ir::IdentityMember| {
                format!(
                    "{}{}",
                    code(&member.name),
                    if member.required { "" } else { " (optional)" }
                )
            };
            format!(
                "version {} with {}",
                identity.version,
                identity
                    .members
                    .iter()
                    .map(member)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        log.add(
            Rule::IdentityChanged,
            "",
            span,
            format!("the identity was {}, and is {}", shown(old), shown(new)),
        );
    }
}

fn timeouts(old: ir::Timeouts, new: ir::Timeouts, span: Span, log: &mut Log) {
    let pairs = [
        ("create", old.create, new.create),
        ("update", old.update, new.update),
        ("delete", old.delete, new.delete),
    ];
    for (operation, old, new) in pairs {
        if old.is_some() && new.is_none() {
            log.add(
                Rule::TimeoutRemoved,
                &format!("timeouts.{operation}"),
                span,
                "removed",
            );
        }
    }
}

fn requests(lifecycle: &ir::Lifecycle) -> Vec<(ir::Method, &str)> {
    let operations = lifecycle.operations();
    operations
        .map(|own| (own.method, own.url.as_str()))
        .collect()
}
