//! Finding an object from an import id or an identity.

use tfsmith_model::template::{placeholder, placeholders};
use tfsmith_model::{Part, path};
use tfsmith_plugin::{Attribute, ErrorContext, Presence, Result, Type, Value, ensure};

use crate::{Context, Escaping, match_form};

impl Context<'_> {
    /// All that an import does, for a `custom_import` hook to wrap.
    pub fn standard_import(&mut self) -> Result<()> {
        let resource = self.resource()?;
        ensure!(
            !resource.import_forms.is_empty(),
            "{} cannot be imported",
            resource.schema.name
        );
        self.match_import(resource.import_forms)?;
        self.settle_identity()?;
        self.refresh_id()?;
        for entry in resource.flattener {
            if let Some(default) = entry.default {
                self.set(entry.name, default)?;
            }
        }
        self.run(resource.hooks.post_import)
    }

    /// Sets attributes from the first form that the import id has or, with no id, from the identity.
    /// Placeholders of the first form that are still unset take the provider's defaults.
    pub fn match_import(&mut self, forms: &[&str]) -> Result<()> {
        let id = self.id().to_owned();
        let values: Vec<(String, Value)> = if id.is_empty() {
            let members = self.data.identity().entries().clone().into_iter();
            members.filter(|(_, value)| !value.is_null()).collect()
        } else {
            let found = forms
                .iter()
                .find_map(|form| match_form(form, &id))
                .or_else(|| {
                    forms
                        .iter()
                        .find_map(|form| self.match_with_slashes(form, &id))
                })
                .with_context(|| {
                    format!(
                        "the import id {id:?} has none of these forms: {}",
                        forms.join(", ")
                    )
                })?;
            found
                .into_iter()
                .map(|(name, text)| (name.to_owned(), text.into()))
                .collect()
        };
        ensure!(
            !id.is_empty() || !values.is_empty(),
            "an import needs an id or an identity"
        );
        for (name, value) in values {
            // An identity is flat, so its member `name` may stand for `metadata.0.name`.
            let paths = || forms.iter().flat_map(|form| placeholders(form));
            let nested = paths().find(|path| *path != name && path::last(path) == name);
            let is_own = nested.is_none() || paths().any(|path| path == name);
            let path = if is_own && self.has_attribute(&name) {
                Some(name.as_str())
            } else {
                nested
            };
            if let Some(path) = path {
                self.set(path, value)
                    .with_context(|| format!("cannot import {path}"))?;
            }
        }
        for name in forms
            .first()
            .into_iter()
            .flat_map(|form| placeholders(form))
        {
            if self.has_attribute(name) && self.get(name).to_text().is_empty() {
                let default = self.placeholder(name)?;
                if !default.is_empty() {
                    self.set(name, default)?;
                }
            }
        }
        Ok(())
    }

    /// A name that the user gave may hold slashes, where URLs escape them.
    fn match_with_slashes<'f, 't>(
        &self,
        form: &'f str,
        id: &'t str,
    ) -> Option<Vec<(&'f str, &'t str)>> {
        let last = placeholders(form).last()?;
        let is_text =
            |own: &Attribute| own.presence == Presence::Required && matches!(own.ty, Type::String);
        if !self.service.imported
            || self.client.platform.escaping() == Escaping::Path
            || !self.attribute(last).is_some_and(is_text)
        {
            return None;
        }
        let wide = Part::Placeholder {
            name: last,
            wide: true,
        };
        let wide = form.replace(&placeholder(last), &wide.to_string());
        let values = match_form(&wide, id)?.into_iter().map(|(_, value)| value);
        Some(placeholders(form).zip(values).collect())
    }
}
