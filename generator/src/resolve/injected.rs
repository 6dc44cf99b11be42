//! A resource's attributes: the declared ones, and those that come without being declared.

use std::collections::HashMap;

use super::context::Context;
use super::keys::text;
use super::parent::Parent;
use super::{defaults, exact, field, groups, kinds, validation};
use crate::diagnostic::Diagnostics;
use crate::ir::{self, Field, Kind, Leaf, Presence, Reading, Signature};

/// Names that Terraform reads itself in a resource block.
const RESERVED: &[&str] = &[
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "provider",
    "provisioner",
    "timeouts",
];

pub(super) fn fields(cx: &mut Context) -> Vec<Field> {
    let definition = cx.definition;
    let top = Parent {
        replaces: definition.immutable.is_true(),
        ..Parent::default()
    };
    let local = Parent {
        local: true,
        ..Parent::default()
    };
    let mut fields = field::block(cx, &definition.properties, &top);
    fields.extend(field::block(cx, &definition.parameters, &top));
    plan_unordered_lists(cx, &fields);
    for mut field in field::block(cx, &definition.virtual_fields, &local) {
        field.read = Reading::State {
            fallback: (field.default.clone()).filter(|_| cx.conventions.reads_virtual_defaults),
        };
        fields.push(field);
    }
    let mut injected = extra_fields(cx, &local);
    injected.extend(
        [
            defaults::owner_field(cx),
            self_link_field(cx),
            deletion_policy_field(cx),
        ]
        .into_iter()
        .flatten(),
    );
    injected.extend(kinds::arguments(cx));
    injected.retain(|field| ir::attribute_at(&fields, &field.name).is_none());
    fields.append(&mut injected);

    exact::finish_fields(cx, &mut fields);
    groups::finish(cx, &mut fields);
    validation::settle_allowed(&mut fields);
    check_unique(&fields, cx.diagnostics);
    check_reserved(&fields, cx.diagnostics);
    fields
}

/// What `upstream.yaml` declares in place of the hook that adds attributes.
fn extra_fields(cx: &mut Context, local: &Parent) -> Vec<Field> {
    let named = &cx.definition.custom_code.extra_schema_entry;
    match cx.binder.extra_fields(named) {
        [] => Vec::new(),
        fields => field::block(cx, fields, local),
    }
}

fn self_link_field(cx: &mut Context) -> Option<Field> {
    let span = cx
        .definition
        .has_self_link
        .0
        .filter(|flag| flag.value)?
        .span;
    let hook = match cx.conventions.self_links {
        true => cx.built_in("self_link_to_v1", Vec::new(), Signature::Flatten, span),
        false => None,
    };
    Some(Field {
        json_name: "selfLink".to_owned(),
        presence: Presence::Computed,
        read: Reading::Reply {
            hook,
            allow_empty_object: false,
        },
        ..Field::local("self_link", Leaf::String, "The resource's URL.", span)
    })
}

/// The default of the injected `deletion_policy`, where there is one.
pub(super) fn deletion_policy(cx: &Context) -> Option<String> {
    let definition = cx.definition;
    let local = definition.virtual_fields.iter();
    let mut declared = cx
        .declared()
        .chain(local.filter(|field| cx.scope.includes_field(field)));
    let applies = cx.conventions.deletion_policy
        && !definition.exclude_delete.is_true()
        && !definition.deletion_policy_exclude.is_true()
        && !definition.data_source_only.is_true()
        && !declared
            .any(|field| matches!(field.name.as_str(), "deletion_policy" | "deletionPolicy"));
    applies
        .then(|| text(&definition.deletion_policy_default).unwrap_or_else(|| "DELETE".to_owned()))
}

fn deletion_policy_field(cx: &Context) -> Option<Field> {
    let description = format!(
        "What a destroy does: `DELETE` deletes the object, `ABANDON` only forgets it, and `PREVENT` fails. \
         By default the provider's setting, or else `{}`.",
        deletion_policy(cx)?
    );
    Some(Field {
        presence: Presence::OptionalComputed,
        ..Field::local(
            "deletion_policy",
            Leaf::String,
            &description,
            cx.definition.name.span,
        )
    })
}

fn plan_unordered_lists(cx: &mut Context, fields: &[Field]) {
    for field in fields.iter().filter(|field| field.send.is_some()) {
        if cx
            .origins
            .get(&field.name)
            .is_some_and(|origin| origin.unordered_list.is_true())
        {
            cx.plan_step("plan_unordered_list", field, &Parent::default(), None);
        }
    }
}

fn check_reserved(fields: &[Field], diagnostics: &mut Diagnostics) {
    for field in ir::attributes(fields) {
        let fits_id = matches!(field.kind, Kind::Value { ty: Leaf::String })
            && match field.presence {
                Presence::Computed | Presence::OptionalComputed => true,
                Presence::Required => field.exact.is_some(),
                Presence::Optional => false,
            };
        if RESERVED.contains(&field.name.as_str()) || (field.name == "id" && !fits_id) {
            diagnostics
                .error(
                    field.span,
                    format!("Terraform reserves the name `{}`", field.name),
                )
                .help(format!(
                    "give the field another `name`, with `api_name: {}`",
                    field.json_name
                ));
        }
    }
}

/// Reports attributes of one block that share a name, in every block.
fn check_unique(fields: &[ir::Field], diagnostics: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for field in ir::attributes(fields) {
        if let Some(first) = seen
            .insert(&field.name, field)
            .filter(|_| !field.name.is_empty())
        {
            let error = diagnostics.error(
                field.span,
                format!("two fields are named `{}` in Terraform", field.name),
            );
            error.label(first.span, "the other one");
            error.help(match first.json_name == field.json_name {
                true => "remove one of them",
                false => "give one another `name`, and keep its JSON spelling in `api_name`",
            });
        }
        check_unique(field.children(), diagnostics);
    }
}
