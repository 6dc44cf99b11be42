//! What every step of one resource's resolution works with.

use std::collections::HashMap;

use super::conventions::Conventions;
use super::hooks::Binder;
use super::names::snake_case;
use super::parent::Parent;
use super::scope::Scope;
use crate::definition as def;
use crate::diagnostic::{Diagnostics, Span, Spanned};
use crate::ir::{self, Argument, Field, Signature};
use crate::model::path;

pub(super) struct Context<'a> {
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

impl<'a> Context<'a> {
    /// The hook of a key that takes only one.
    pub fn hook(&mut self, names: &[Spanned<String>], signature: Signature) -> Option<ir::Hook> {
        self.binder.one(names, signature, self.diagnostics)
    }

    pub fn hooks(&mut self, names: &[Spanned<String>], signature: Signature) -> Vec<ir::Hook> {
        self.binder.all(names, signature, self.diagnostics)
    }

    /// A hook whose source Magic Modules finds by the resource's name, in a folder of templates.
    pub fn hooks_in(
        &mut self,
        folder: &str,
        name: &Spanned<String>,
        signature: Signature,
    ) -> Vec<ir::Hook> {
        self.binder
            .implied(folder, name, signature, self.diagnostics)
    }

    /// A function of the runtime that the definition implies without naming it.
    pub fn built_in(
        &mut self,
        function: &str,
        arguments: Vec<Argument>,
        signature: Signature,
        span: Span,
    ) -> Option<ir::Hook> {
        self.binder
            .built_in(function, arguments, signature, span, self.diagnostics)
    }

    /// The attribute that a name or a dotted path stands for, by its Terraform name or its definition's.
    pub fn attribute_named(&mut self, name: &Spanned<String>, fields: &[ir::Field]) -> String {
        let snake = Vec::from_iter(path::steps(name).map(snake_case)).join(".");
        if ir::attribute_at(fields, &snake).is_none() {
            let known = ir::attributes(fields).into_iter().map(|field| &field.name);
            self.diagnostics
                .error(
                    name.span,
                    format!("`{name}` names no field of `{}`", self.definition.name),
                )
                .suggest(&snake, known);
        }
        snake
    }

    pub fn plan_step(
        &mut self,
        function: &str,
        field: &Field,
        parent: &Parent,
        more: Option<Argument>,
    ) {
        let path = Argument::String(format!("{}{}", parent.path, field.name));
        let arguments = [path].into_iter().chain(more).collect();
        let step = self.built_in(function, arguments, Signature::PlanStep, field.span);
        self.plan_steps.extend(step);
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
            || self.declared().any(|field| self.has_own_update(field))
    }

    fn has_own_update(&self, field: &def::Field) -> bool {
        let mut below = (field.children().iter()).filter(|own| self.scope.includes_field(own));
        field.update_url.is_some()
            || (self.conventions.deep_update_urls && below.any(|own| self.has_own_update(own)))
    }

    /// Each field, followed by those that it lifts into its block where the conventions reach them.
    pub fn reachable(&self, fields: &'a [def::Field]) -> Vec<&'a def::Field> {
        let with_lifted = |field: &'a def::Field| {
            let lifts = self.conventions.reaches_flattened && field.flatten_object.is_true();
            let lifted = lifts.then(|| self.reachable(&field.properties));
            [field].into_iter().chain(lifted.into_iter().flatten())
        };
        fields.iter().flat_map(with_lifted).collect()
    }

    /// A key that cannot be acted on counts as a missing hook, so that it is never passed over.
    pub fn unsupported(&mut self, key: &str, value: &def::Text) {
        if let Some(value) = value.as_ref().filter(|value| !value.is_empty()) {
            let name = Spanned::new(key.to_owned(), value.span);
            self.binder.lacks(&name, "tfsmith cannot act on this key");
        }
    }
}
