//! The hooks that run at each place in a resource's lifecycle.

use std::ops::Range;

use super::context::Context;
use super::names::snake_case;
use crate::diagnostic::{Span, Spanned};
use crate::ir::{self, Argument, Signature, Slot};

pub(super) fn fill(cx: &mut Context, lifecycle: &ir::Lifecycle) -> ir::Hooks {
    let definition = cx.definition;
    let code = &definition.custom_code;
    let named = [
        (Slot::Validate, &code.raw_resource_config_validation),
        (Slot::Encoder, &code.encoder),
        (Slot::UpdateEncoder, &code.update_encoder),
        (Slot::Decoder, &code.decoder),
        (Slot::PreCreate, &code.pre_create),
        (Slot::PostCreate, &code.post_create),
        (Slot::PostCreateFailure, &code.post_create_failure),
        (Slot::CustomCreate, &code.custom_create),
        (Slot::PreRead, &code.pre_read),
        (Slot::PostRead, &code.post_read),
        (Slot::PreUpdate, &code.pre_update),
        (Slot::PostUpdate, &code.post_update),
        (Slot::CustomUpdate, &code.custom_update),
        (Slot::PreDelete, &code.pre_delete),
        (Slot::PostDelete, &code.post_delete),
        (Slot::CustomDelete, &code.custom_delete),
        (Slot::CustomImport, &code.custom_import),
        (Slot::PostImport, &code.post_import),
        (Slot::Retry, &definition.error_retry_predicates),
        (Slot::Abort, &definition.error_abort_predicates),
        (Slot::Gone, &definition.read_error_transform),
    ];
    let mut hooks = ir::Hooks {
        upgraders: state_upgraders(cx),
        identity_upgraders: identity_upgraders(cx),
        ..Default::default()
    };
    hooks.slots.insert(Slot::Plan, plan_hooks(cx, lifecycle));
    let added = cx.upstream.into_iter().flat_map(|upstream| {
        [
            (Slot::Encoder, &upstream.encoder),
            (Slot::Decoder, &upstream.decoder),
        ]
    });
    for (slot, names) in named.into_iter().chain(added) {
        let bound = cx.hooks(names, slot.signature());
        hooks.slots.entry(slot).or_default().extend(bound);
    }
    bill_project_in_url(cx, &mut hooks);
    hooks.slots.retain(|_, bound| !bound.is_empty());
    hooks
}

/// A resource with no `project` of its own may bill the one that its URL names.
fn bill_project_in_url(cx: &mut Context, hooks: &mut ir::Hooks) {
    let key = cx.definition.supports_indirect_user_project_override;
    if !key.is_true() {
        return;
    }
    let hook = cx.built_in(
        "bill_project_in_url",
        Vec::new(),
        Signature::Before,
        key.span(),
    );
    for slot in [
        Slot::PreCreate,
        Slot::PreRead,
        Slot::PreUpdate,
        Slot::PreDelete,
    ] {
        hooks
            .slots
            .entry(slot)
            .or_default()
            .splice(0..0, hook.clone());
    }
}

fn plan_hooks(cx: &mut Context, lifecycle: &ir::Lifecycle) -> Vec<ir::Hook> {
    let definition = cx.definition;
    let mut steps = cx.hooks(&definition.custom_diff, Signature::PlanStep);
    steps.append(&mut cx.plan_steps);
    let plans_defaults =
        cx.conventions.planned_defaults && !definition.exclude_default_cdiff.is_true();
    let mut step = |function, argument: &str| {
        let arguments = vec![Argument::String(argument.to_owned())];
        cx.built_in(
            function,
            arguments,
            Signature::PlanStep,
            definition.name.span,
        )
    };
    if plans_defaults {
        steps.extend(
            lifecycle
                .defaulted
                .iter()
                .filter_map(|name| step("plan_platform_default", name)),
        );
    }
    // The official provider plans this default only for a resource that plans something else.
    if let Some(policy) = &lifecycle.deletion_policy
        && !(steps.is_empty() && definition.custom_diff.is_empty())
    {
        steps.extend(step("plan_deletion_policy", policy));
    }
    steps
}

/// More versions than any resource has had, so that a slip cannot ask for millions of hooks.
const MAX_UPGRADERS: u32 = 100;

type Upgraders = Vec<(u32, Vec<ir::Hook>)>;

fn state_upgraders(cx: &mut Context) -> Upgraders {
    let definition = cx.definition;
    let key = definition.state_upgraders;
    let Some(version) = definition.schema_version.filter(|_| key.is_true()) else {
        return Vec::new();
    };
    let base = definition
        .state_upgrade_base_schema_version
        .map_or(0, |base| base.value);
    if version.value.saturating_sub(base) > MAX_UPGRADERS {
        cx.diagnostics
            .error(
                version.span,
                format!("this asks for more than {MAX_UPGRADERS} state upgraders"),
            )
            .help("set `state_upgrade_base_schema_version` to the oldest version to upgrade from");
        return Vec::new();
    }
    let subject = snake_case(&definition.name);
    upgraders(
        cx,
        "state_migrations",
        &subject,
        base..version.value,
        key.span(),
    )
}

/// An identity's versions start at 1.
fn identity_upgraders(cx: &mut Context) -> Upgraders {
    let definition = cx.definition;
    let key = definition.identity_upgraders;
    let Some(version) = definition.identity_schema_version.filter(|_| key.is_true()) else {
        return Vec::new();
    };
    if version.value.saturating_sub(1) > MAX_UPGRADERS {
        let message = format!("this asks for more than {MAX_UPGRADERS} identity upgraders");
        cx.diagnostics.error(version.span, message);
        return Vec::new();
    }
    let subject = format!("{}_identity", snake_case(&definition.name));
    upgraders(
        cx,
        "identity_upgraders",
        &subject,
        1..version.value,
        key.span(),
    )
}

/// `folder` is where Magic Modules has its own.
fn upgraders(
    cx: &mut Context,
    folder: &str,
    subject: &str,
    versions: Range<u32>,
    key: Span,
) -> Upgraders {
    let upgrader = |from| {
        let name = Spanned::new(format!("upgrade_{subject}_v{from}"), key);
        (from, cx.hooks_in(folder, &name, Signature::Upgrade))
    };
    versions.map(upgrader).collect()
}
