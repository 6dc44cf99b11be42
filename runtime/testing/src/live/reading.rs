//! The steps that find an object again: imports and data sources.

use anyhow::{Result, ensure};
use tfsmith_model::Value;
use tfsmith_protocol::Instance;

use super::advice::Advice;
use super::creation::Object;
use super::setback::Attempt;
use super::subject::Settled;
use super::test::Test;
use super::traffic::{Haste, Traffic};
use crate::driver::{by_each_key, id, import_each_way};
use crate::value::overlaid;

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
        self.reading(Self::fail, || {
            import_each_way(&terraform, &subject.kind.case, &known, &keeps)
        })
        .map(drop)
    }

    pub fn lookups(&mut self, object: &Object) -> Attempt<()> {
        let (subject, known) = (self.subject, self.known(object));
        let is_ours = |found: &Value| {
            let own_id = found.field("id");
            own_id.to_text() == id(&known) || object.mark.is_in(found) || own_id.is_null()
        };
        let case = &subject.kind.case;
        if let Some(name) = &case.data_source {
            self.begin("data source");
            let by = |keys: usize| {
                let found =
                    by_each_key(&*subject.session.provider, name, case, &known.state, keys)?;
                found.iter().try_for_each(|(about, found)| {
                    ensure!(
                        is_ours(found),
                        "the data source {about} gives another object"
                    );
                    Ok(())
                })
            };
            // Any key but the id needs the list, whose own defaults may hide the object.
            if self.reading(Self::fail, || by(1))?.is_some() && case.lookups.keys.len() > 1 {
                self.reading(Self::warn, || by(usize::MAX))?;
            }
        }
        if let Some(name) = &case.lookups.list {
            self.begin("list");
            self.reading(Self::warn, || {
                let is_listed = subject
                    .listed(&known.state)?
                    .is_none_or(|items| items.iter().any(is_ours));
                ensure!(is_listed, "the data source {name} does not list the object");
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The object with the server's values for what the configuration leaves to it.
    fn known(&self, object: &Object) -> Instance {
        let Settled { instance, held, .. } = &object.settled;
        Instance {
            state: overlaid(&instance.state, held),
            ..instance.clone()
        }
    }

    /// Makes a read, and has `note` take its failure, after which the test goes on.
    fn reading(
        &mut self,
        note: fn(&mut Self, &str, &Traffic, Advice),
        read: impl FnOnce() -> Result<()>,
    ) -> Attempt<Option<()>> {
        match self.subject.calling(Haste::Never, || Ok(read()?)) {
            Err(setback) if setback.ends_run() => Err(setback),
            Err(setback) => {
                note(self, &setback.problem, &setback.traffic, (None, None));
                Ok(None)
            }
            Ok(_) => Ok(Some(())),
        }
    }
}
