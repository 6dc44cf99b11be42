//! Finding an object again with no state, by import.

use anyhow::{Context, Result, ensure};
use tfsmith_model::{Part, Value, template};
use tfsmith_protocol::Instance;

use super::difference::listed;
use super::run::Run;
use super::terraform::{ImportBy, exists, id};

impl Run<'_> {
    pub fn imports(&self, created: &Instance) -> Result<()> {
        for form in &self.case.import_forms {
            let text = import_id(form, &created.state);
            (self.import(created, ImportBy::Id(&text)))
                .with_context(|| format!("import by the form {form}, as {text:?}"))?;
        }
        if self.case.imports_id {
            let text = &id(created);
            (self.import(created, ImportBy::Id(text))).with_context(|| {
                format!("import by its own `id` {text:?}, which an import form must take")
            })?;
        }
        if !self.case.import_forms.is_empty() && self.terraform.has_identity()? {
            (self.import(created, ImportBy::Identity(&created.identity)))
                .context("import by identity")?;
        }
        self.lookups(&created.state)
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

/// A form, filled in from the state. Only `{{%name}}` takes a whole path.
pub(crate) fn import_id(form: &str, state: &Value) -> String {
    let fill = |part| match part {
        Part::Text(text) => str::to_owned(text),
        Part::Placeholder { name, wide } => {
            let text = state.at(name).to_text();
            let last = text.rsplit('/').next().filter(|_| !wide);
            last.unwrap_or(&text).to_owned()
        }
    };
    template::parts(form).map(fill).collect()
}
