//! The steps that find an object again: imports and data sources.

use anyhow::{Result, ensure};
use tfsmith_model::Value;
use tfsmith_protocol::Instance;

use super::creation::Object;
use super::setback::{Attempt, Cause};
use super::test::Test;
use super::traffic::{Haste, Traffic};
use crate::driver::{by_each_key, id, import_each_way};

impl Test<'_> {
    /// Whoever imports the object with its configuration must get the same one, and no replacement.
    pub fn imports(&mut self, object: &Object) -> Attempt<()> {
        self.begin("import");
        let (subject, terraform) = (self.subject, self.subject.terraform());
        let keeps = |imported: &Instance| -> Result<()> {
            let replacing = terraform.plan(imported, &object.config)?.requires_replace;
            let first = replacing
                .first()
                .map(ToString::to_string)
                .unwrap_or_default();
            ensure!(
                replacing.is_empty(),
                "the next plan replaces the object for `{first}`"
            );
            Ok(())
        };
        let known = self.known(object);
        self.reading(|| import_each_way(&terraform, &subject.kind.case, &known, &keeps))
            .map(drop)
    }

    pub fn lookups(&mut self, object: &Object) -> Attempt<()> {
        let (subject, known) = (self.subject, self.known(object));
        let is_ours = |found: &Value| {
            let own_id = found.field("id");
            own_id.to_text() == id(&known) || object.mark.is_in(found) || own_id.is_null()
        };
        if let Some(name) = &subject.kind.case.data_source {
            self.begin("data source");
            self.reading(|| {
                let found = by_each_key(
                    &*subject.session.provider,
                    name,
                    &subject.kind.case,
                    &known.state,
                )?;
                found.iter().try_for_each(|(about, found)| {
                    ensure!(
                        is_ours(found),
                        "the data source {about} gives another object"
                    );
                    Ok(())
                })
            })?;
        }
        if let Some(name) = &subject.kind.case.lookups.list {
            self.begin("list");
            let listed = self.reading(|| subject.listed(&known.state))?;
            // The list's own defaults may filter it out.
            if let Some((Some(items), traffic)) = listed
                && !items.iter().any(is_ours)
            {
                self.warn(
                    &format!("the data source {name} does not list the object"),
                    &traffic,
                    (None, None),
                );
            }
        }
        Ok(())
    }

    /// The object with the server's values for what the configuration leaves to it.
    fn known(&self, object: &Object) -> Instance {
        let mut known = object.settled.instance.clone();
        for (name, value) in object
            .settled
            .held
            .entries()
            .iter()
            .filter(|(_, own)| !own.is_null())
        {
            known.state.put(name, value.clone());
        }
        known
    }

    /// A read that fails is a failure, and the test goes on.
    fn reading<T>(&mut self, read: impl FnOnce() -> Result<T>) -> Attempt<Option<(T, Traffic)>> {
        match self.subject.calling(Haste::Never, || Ok(read()?)) {
            Err(setback) if setback.cause == Cause::Stopped => Err(setback),
            Err(setback) => {
                self.fail(&setback.problem, &setback.traffic, (None, None));
                Ok(None)
            }
            Ok(outcome) => Ok(Some(outcome)),
        }
    }
}
