//! Finding an object again with no state, by import.

use anyhow::{Context, Result, ensure};
use tfsmith_model::{Case, Part, Value, template};
use tfsmith_protocol::Instance;

use super::difference::listed;
use super::run::Run;
use super::terraform::{ImportBy, Terraform, exists, id};
use crate::value::of_placeholder;

impl Run<'_> {
    pub fn imports(&self, created: &Instance) -> Result<()> {
        let is_same = |imported: &Instance| self.same_state(&created.state, &imported.state);
        import_each_way(&self.terraform, self.case, created, &is_same)?;
        self.lookups(&created.state)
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

/// Imports an object by each form, by its own id and by its identity, and has `check` look at each result.
pub(crate) fn import_each_way(
    terraform: &Terraform,
    case: &Case,
    created: &Instance,
    check: &dyn Fn(&Instance) -> Result<()>,
) -> Result<()> {
    let import = |by: ImportBy<'_>| {
        let imported = terraform.import(by)?;
        ensure!(exists(&imported), "it finds no object");
        ensure!(
            id(&imported) == id(created),
            "`id`: the create gave {:?}, the import {:?}",
            id(created),
            id(&imported)
        );
        check(&imported)
    };
    for form in &case.import_forms {
        let text = import_id(form, &created.state);
        import(ImportBy::Id(&text))
            .with_context(|| format!("import by the form {form}, as {text:?}"))?;
    }
    if case.imports_id {
        let text = &id(created);
        import(ImportBy::Id(text)).with_context(|| {
            format!("import by its own `id` {text:?}, which an import form must take")
        })?;
    }
    if !case.import_forms.is_empty() && terraform.has_identity()? {
        import(ImportBy::Identity(&created.identity)).context("import by identity")?;
    }
    Ok(())
}

/// A form, filled in from the state. Only `{{%name}}` takes a whole path.
pub(crate) fn import_id(form: &str, state: &Value) -> String {
    let fill = |part| match part {
        Part::Text(text) => str::to_owned(text),
        Part::Placeholder { name, wide } => {
            let text = of_placeholder(state, name).to_text();
            let last = text.rsplit('/').next().filter(|_| !wide);
            last.unwrap_or(&text).to_owned()
        }
    };
    template::parts(form).map(fill).collect()
}
