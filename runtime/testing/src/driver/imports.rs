//! Finding an object again with no state: by import, and by a data source.

use anyhow::{Context, Result, ensure};
use tfsmith_model::Template;
use tfsmith_plugin::{Instance, Value};

use super::compare::listed;
use super::run::Run;
use super::terraform::{ImportBy, exists, id};

impl<C: Send + Sync + 'static> Run<'_, C> {
    pub fn imports(&self, created: &Instance) -> Result<()> {
        for form in &self.case.import_forms {
            let text = import_id(form, &created.state);
            (self.import(created, ImportBy::Id(&text)))
                .with_context(|| format!("import by the form {form}, as {text:?}"))?;
        }
        if self.case.imports_id {
            let text = id(created);
            (self.import(created, ImportBy::Id(text))).with_context(|| {
                format!("import by its own `id` {text:?}, which an import form must take")
            })?;
        }
        if !self.case.import_forms.is_empty() && !self.terraform.schema.identity.is_empty() {
            (self.import(created, ImportBy::Identity(&created.identity)))
                .context("import by identity")?;
        }
        if let Some(name) = &self.case.data_source {
            (self.look_up(name, created))
                .with_context(|| format!("read the data source {name}"))?;
        }
        Ok(())
    }

    fn import(&self, created: &Instance, by: ImportBy) -> Result<()> {
        let imported = self.terraform.import(by)?;
        ensure!(exists(&imported), "it finds no object");
        ensure!(
            id(&imported) == id(created),
            "`id`: the create gave {:?}, the import {:?}",
            id(created),
            id(&imported)
        );
        self.same_state(&created.state, &imported.state)
    }

    fn look_up(&self, name: &str, created: &Instance) -> Result<()> {
        let found = self.terraform.look_up(name, &created.state)?;
        let mut differences = self.read_differences(&created.state, &found);
        // A data source may leave out what a resource has, at any depth.
        differences.retain(|difference| {
            found
                .at(parent(&difference.path))
                .entries()
                .contains_key(name_in(&difference.path))
        });
        ensure!(
            differences.is_empty(),
            "it differs:{}",
            listed(&differences, "the resource has", "the data source")
        );
        Ok(())
    }

    fn same_state(&self, created: &Value, imported: &Value) -> Result<()> {
        let differences = self.read_differences(created, imported);
        ensure!(
            differences.is_empty(),
            "the state differs:{}",
            listed(&differences, "the create gave", "the import")
        );
        Ok(())
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(parent, _)| parent)
}

fn name_in(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, name)| name)
}

/// A form, filled in from the state. Only `{{%name}}` takes a whole path.
fn import_id(form: &str, state: &Value) -> String {
    Template::parse(form).fill(|name| {
        let text = state.at(name).to_text();
        let is_wide = form.contains(&format!("{{{{%{name}}}}}"));
        let last = text.rsplit('/').next().filter(|_| !is_wide);
        Some(last.unwrap_or(&text).to_owned())
    })
}
