//! A resource: its fields, lifecycle and hooks, put together.

use std::collections::HashMap;

use super::conventions::Conventions;
use super::hooks::{Binder, Ledger, Subject};
use super::names::{is_terraform_name, module_name, snake_case};
use super::product::{Scope, terraform_name};
use crate::definition as def;
use crate::diagnostic::{Diagnostics, Spanned};
use crate::ir::{self, Argument, Signature, Slot};

const DEFAULT_MINUTES: u32 = 20;

/// The state of one resource's resolution. Its methods are spread over this folder, by concern.
pub(super) struct Resolver<'a> {
    pub scope: &'a Scope<'a>,
    pub conventions: Conventions,
    pub definition: &'a def::Resource,
    pub upstream: Option<&'a def::UpstreamResource>,
    pub binder: Binder<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// The definition behind each top-level entry of the expander, by the entry's name.
    pub origins: HashMap<String, &'a def::Field>,
    /// Plan steps that injected fields need.
    pub plan_steps: Vec<ir::Hook>,
}

pub(super) fn resolve(
    scope: &Scope,
    definition: &def::Resource,
    ledger: &mut Ledger,
    diagnostics: &mut Diagnostics,
) -> ir::Resource {
    let upstream = scope
        .loaded
        .upstream
        .resources
        .get(definition.name.as_str());
    let mut resolver = Resolver {
        scope,
        conventions: scope.conventions,
        definition,
        upstream,
        binder: Binder::new(scope, &definition.name),
        diagnostics,
        origins: HashMap::new(),
        plan_steps: Vec::new(),
    };
    let mut resource = resolver.resource();
    let subject = Subject {
        name: &resource.type_name,
        fields: &resource.fields,
        more_fields: (resource.data_source.as_ref()).map_or(&[], |source| &source.own_fields),
        implied: &["id", "timeouts"],
    };
    resource.missing_hooks = resolver.binder.finish(&subject, ledger);
    resource
}

impl Resolver<'_> {
    fn resource(&mut self) -> ir::Resource {
        let definition = self.definition;
        self.unsupported("identity_upgraders", definition.identity_upgraders);
        let mut fields = self.fields();
        let looked_up = self.take_data_source_fields(&mut fields);
        self.check_spelling(&fields);
        self.guard_list_items(&mut fields, false);
        let kind = self.object_kind(&fields);
        let lifecycle = self.lifecycle(&fields);
        let type_name = self.type_name();
        let mut hooks = self.hooks(&lifecycle);
        if let Some(kind) = &kind {
            self.add_kind_hooks(kind, &lifecycle, &mut hooks);
        }
        ir::Resource {
            name: definition.name.value.clone(),
            module: module_name(&terraform_name(&definition.name, self.diagnostics)),
            span: definition.name.span,
            description: definition.description.trim().to_owned(),
            deprecation: self.message(&definition.deprecation_message),
            schema_version: self.schema_version(),
            identity: kind.map_or_else(|| self.identity(&fields), |kind| Some(kind.identity())),
            timeouts: self.timeouts(),
            hooks,
            missing_hooks: Vec::new(),
            data_source: self.data_source(&type_name, &lifecycle, &fields, looked_up),
            docs: self.docs(),
            untestable: self
                .upstream
                .and_then(|upstream| text(&upstream.untestable)),
            type_name,
            fields,
            lifecycle,
        }
    }

    fn type_name(&mut self) -> String {
        if let Some(name) = self
            .definition
            .legacy_name
            .as_ref()
            .filter(|name| !is_terraform_name(name))
        {
            self.diagnostics.error(
                name.span,
                format!("{:?} cannot name a resource type", name.value),
            );
        }
        self.scope.type_name(self.definition)
    }

    /// The properties and parameters at this API version.
    pub fn declared(&self) -> impl Iterator<Item = &def::Field> {
        let all = self
            .definition
            .properties
            .iter()
            .chain(&self.definition.parameters);
        all.filter(|field| self.scope.includes_field(field))
    }

    pub fn is_updatable(&self) -> bool {
        !self.definition.immutable.is_true()
            || self.declared().any(|field| field.update_url.is_some())
    }

    fn schema_version(&self) -> u32 {
        let is_handwritten =
            self.conventions.handwritten_schema_version && !self.definition.custom_diff.is_empty();
        let handwritten = self
            .upstream
            .and_then(|upstream| upstream.old_schema_version)
            .filter(|_| is_handwritten);
        self.definition
            .schema_version
            .map(|version| version.value)
            .or(handwritten)
            .unwrap_or(0)
    }

    /// A key that cannot be acted on counts as a missing hook, so that it is never passed over.
    pub fn unsupported(&mut self, key: &str, flag: def::Flag) {
        if flag.is_true() {
            let name = Spanned::new(key.to_owned(), flag.span());
            self.binder.lacks(&name, "tfsmith cannot act on this key");
        }
    }

    fn timeouts(&self) -> ir::Timeouts {
        let operation = self
            .waiting()
            .and_then(|waiting| waiting.operation.as_ref()?.timeouts.as_ref());
        let declared = self
            .definition
            .timeouts
            .as_ref()
            .or(operation.filter(|_| self.conventions.operation_timeouts));
        let fallback = self.conventions.default_timeouts.then_some(DEFAULT_MINUTES);
        let minutes = |pick: fn(&def::Timeouts) -> Option<u32>| {
            declared
                .and_then(pick)
                .filter(|minutes| *minutes > 0)
                .or(fallback)
        };
        let has_virtual_fields =
            self.conventions.virtual_fields_update && !self.definition.virtual_fields.is_empty();
        let updates = self.is_updatable() || self.has_root_labels() || has_virtual_fields;
        ir::Timeouts {
            create: minutes(|timeouts| timeouts.insert_minutes),
            update: minutes(|timeouts| timeouts.update_minutes).filter(|_| updates),
            delete: minutes(|timeouts| timeouts.delete_minutes),
        }
    }

    fn hooks(&mut self, lifecycle: &ir::Lifecycle) -> ir::Hooks {
        let definition = self.definition;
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
            upgraders: self.upgraders(),
            ..Default::default()
        };
        hooks.slots.insert(Slot::Plan, self.plan_hooks(lifecycle));
        let added = self.upstream.into_iter().flat_map(|upstream| {
            [
                (Slot::Encoder, &upstream.encoder),
                (Slot::Decoder, &upstream.decoder),
            ]
        });
        for (slot, names) in named.into_iter().chain(added) {
            let bound = self.binder.all(names, slot.signature(), self.diagnostics);
            hooks.slots.entry(slot).or_default().extend(bound);
        }
        self.bill_project_in_url(&mut hooks);
        hooks.slots.retain(|_, bound| !bound.is_empty());
        hooks
    }

    /// A resource with no `project` of its own may bill the one that its URL names.
    fn bill_project_in_url(&mut self, hooks: &mut ir::Hooks) {
        let key = self.definition.supports_indirect_user_project_override;
        if !key.is_true() {
            return;
        }
        let hook = self.binder.built_in(
            "bill_project_in_url",
            Vec::new(),
            Signature::Before,
            key.span(),
            self.diagnostics,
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

    fn plan_hooks(&mut self, lifecycle: &ir::Lifecycle) -> Vec<ir::Hook> {
        let definition = self.definition;
        let mut steps = self.binder.all(
            &definition.custom_diff,
            Signature::PlanStep,
            self.diagnostics,
        );
        steps.append(&mut self.plan_steps);
        let mut step = |function, argument: &str| {
            let arguments = vec![Argument::String(argument.to_owned())];
            self.binder.built_in(
                function,
                arguments,
                Signature::PlanStep,
                definition.name.span,
                self.diagnostics,
            )
        };
        if self.conventions.planned_defaults && !definition.exclude_default_cdiff.is_true() {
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

    fn upgraders(&mut self) -> Vec<(u32, Vec<ir::Hook>)> {
        /// More versions than any resource has had, so that a slip cannot ask for millions of hooks.
        const MAX_UPGRADERS: u32 = 100;
        let definition = self.definition;
        let (Some(version), true) = (
            definition.schema_version,
            definition.state_upgraders.is_true(),
        ) else {
            return Vec::new();
        };
        let base = definition
            .state_upgrade_base_schema_version
            .map_or(0, |base| base.value);
        if version.value.saturating_sub(base) > MAX_UPGRADERS {
            self.diagnostics
                .error(
                    version.span,
                    format!("this asks for more than {MAX_UPGRADERS} state upgraders"),
                )
                .help(
                    "set `state_upgrade_base_schema_version` to the oldest version to upgrade from",
                );
            return Vec::new();
        }
        let upgrader = |from| {
            let name = format!("upgrade_{}_v{from}", snake_case(&definition.name));
            let name = Spanned::new(name, definition.state_upgraders.span());
            (
                from,
                self.binder
                    .all(&[name], Signature::Upgrade, self.diagnostics),
            )
        };
        (base..version.value).map(upgrader).collect()
    }

    fn docs(&mut self) -> ir::Docs {
        let def::Resource {
            docs,
            references,
            examples,
            ..
        } = self.definition;
        let files = &self.scope.loaded.examples;
        let api = references
            .api
            .iter()
            .map(|url| ("API reference".to_owned(), url.clone()));
        let mut found = Vec::new();
        for example in examples {
            let name = &example.name;
            match files.get(name.as_str()) {
                Some(text) => found.push(ir::Example {
                    name: name.value.clone(),
                    text: text.clone(),
                }),
                // Magic Modules' examples are templates for its own tests, which are not read.
                None if example.primary_resource_id.is_some() || example.exclude_test.is_true() => {
                }
                None => {
                    self.diagnostics
                        .warning(name.span, format!("there is no example `{name}`"))
                        .suggest(name, files.keys())
                        .help(format!(
                            "write overrides/{}/examples/{name}.tf",
                            self.scope.loaded.folder
                        ));
                }
            }
        }
        ir::Docs {
            note: docs.note.clone(),
            warning: docs.warning.clone(),
            links: api.chain(references.guides.clone()).collect(),
            examples: found,
        }
    }
}

/// A key's text, unless it is absent or empty.
pub(super) fn text(key: &def::Text) -> Option<String> {
    key.as_ref()
        .map(|text| text.value.clone())
        .filter(|text| !text.is_empty())
}
