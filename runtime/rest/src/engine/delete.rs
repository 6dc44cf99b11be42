//! Deleting an object, where its `deletion_policy` allows that.

use tfsmith_plugin::{ErrorContext, Result, bail, ensure};

use super::DELETION_POLICY;
use crate::{ApiError, Context, Creation, Json, Request, Wait, Write};

impl Context<'_> {
    /// The delete request and the wait for it, for a `custom_delete` hook to wrap.
    pub fn standard_delete(&mut self) -> Result<()> {
        let resource = self.resource()?;
        if !self.policy_deletes()? {
            return Ok(());
        }
        let Some(delete) = resource.delete else {
            let (name, id) = (resource.schema.name, self.id());
            self.warn(match resource.creation {
                Creation::Singleton => {
                    format!("The {name} {id:?} stays as it is, and is only removed from state.")
                }
                _ => {
                    format!("The API cannot delete a {name}, so {id:?} is only removed from state.")
                }
            });
            return Ok(());
        };
        self.writing = Some(Write::Delete);
        let _lock = self.lock_resource()?;
        let body = match delete.body {
            Some(_) => self.wrap(&delete, self.expand_body()?)?,
            None => Json::Null,
        };
        let mut request = self.request_for(&delete, body)?;
        if !self.remove_from_parent(&mut request)?
            || !self.prepare(resource.hooks.pre_delete, &mut request)?
        {
            return Ok(());
        }
        if (self.until_replicated(|context| context.send_delete(&request))?).is_none() {
            return Ok(());
        }
        let mut result = self.settle(delete.wait)?;
        let can_vanish = resource.read.is_some() && resource.creation != Creation::Singleton;
        if self.is_unconfirmed && can_vanish && matches!(delete.wait, Wait::None) {
            self.await_absence()?;
        } else if can_vanish {
            self.await_departure()?;
        }
        self.rewrite(resource.hooks.post_delete, &mut result)
    }

    /// After a 202. What depends on the object, or takes its name, needs it to be gone.
    fn await_absence(&mut self) -> Result<()> {
        let is_gone = |context: &mut Self| Ok(context.fetch()?.is_none().then_some(()));
        let absence = (self.look_for(self.patience().first_read, is_gone)).context(
            "the API accepted the delete, and no read has shown that the object is gone",
        )?;
        if absence.is_none() {
            let id = self.id();
            self.warn(format!(
                "The API accepted the delete, and {id:?} can still be read."
            ));
        }
        Ok(())
    }

    /// Gives `None` if the object is not there.
    fn send_delete(&mut self, request: &Request) -> Result<Option<()>> {
        match self.send_write(request) {
            Err(error) if ApiError::is_absence(&error) => Ok(None),
            // A redirect may follow a delete that worked, or stand in its place.
            Err(error) if ApiError::is(&error, 301) || ApiError::is(&error, 302) => {
                match self.fetch() {
                    Ok(None) => Ok(Some(())),
                    _ => Err(error),
                }
            }
            outcome => outcome.map(Some),
        }
    }

    /// Whether the policy lets the object be deleted, rather than be left. `PREVENT` is an error.
    pub(super) fn policy_deletes(&self) -> Result<bool> {
        match self.deletion_policy().as_deref() {
            Some("PREVENT") => bail!(
                "cannot destroy {} while its deletion_policy is \"PREVENT\": set it to \"DELETE\" and apply first",
                self.data.schema().name
            ),
            policy => Ok(policy != Some("ABANDON")),
        }
    }

    /// Stops a clean-up that sends a delete of its own.
    pub(crate) fn ensure_may_clean_up(&self) -> Result<()> {
        ensure!(
            self.policy_deletes()?,
            "nothing is deleted while the deletion_policy is \"ABANDON\""
        );
        Ok(())
    }

    /// The object's own, or else the provider's, or else the resource's default.
    pub(super) fn deletion_policy(&self) -> Option<String> {
        let default = self.resource?.deletion_policy?;
        Some(match self.text(DELETION_POLICY) {
            "" => (self.client.default_for(DELETION_POLICY)).unwrap_or_else(|| default.to_owned()),
            own => own.to_owned(),
        })
    }
}
