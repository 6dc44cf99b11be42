//! Sending a create, so that after a lost reply none is made twice and nobody's object is taken over.

use serde_json::json;
use tfsmith_model::template::placeholders;
use tfsmith_plugin::{Error, Result, anyhow};

use crate::retry::Retries;
use crate::{
    ApiError, Context, Creation, Encoding, Json, Method, NoAnswer, Request, RestResource, Wait,
};

pub(super) const MAY_EXIST: &str = "the object may exist although it is not in state: look for it, and import or delete it before the next apply";

/// What a read found under the object's name before the create.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sighting {
    Absent,
    Present,
    Unknown,
}

impl Context<'_> {
    pub(super) fn look_beforehand(
        &mut self,
        resource: &RestResource,
        request: &Request,
    ) -> Result<Sighting> {
        match resource.creation {
            Creation::Upsert => self.ensure_absent(resource),
            _ if is_repeatable(request) => Ok(Sighting::Unknown),
            _ => Ok(self.glance(resource)),
        }
    }

    /// A 202 may be refused later, unseen. The next read would then give the object that was there before.
    pub(super) fn ensure_name_was_free(
        &self,
        resource: &RestResource,
        before: Sighting,
    ) -> Result<()> {
        let has_verdict = !self.is_unconfirmed
            || self.bare_task().is_some()
            || !matches!(resource.create.wait, Wait::None);
        match before {
            Sighting::Present if !has_verdict => Err(self.taken(resource)?),
            _ => Ok(()),
        }
    }

    fn taken(&self, resource: &RestResource) -> Result<Error> {
        let id = self.fill_id(resource.id)?;
        Ok(anyhow!(
            "{id:?} already exists, and a create would take it over: import it instead"
        ))
    }

    /// Gives the object if the reply was lost, but a read found it where there was none before.
    pub(super) fn send_create(
        &mut self,
        resource: &RestResource,
        request: &Request,
        mut seen_absent: bool,
    ) -> Result<Option<Json>> {
        // Whether any attempt so far may have made the object.
        let mut in_doubt = false;
        let mut retries = Retries::default();
        loop {
            let error = match self.attempt(request) {
                Ok(reply) => {
                    self.keep_reply(request, reply);
                    return Ok(None);
                }
                Err(error) => error,
            };
            in_doubt |= self.may_have_acted(&error);
            if in_doubt && !is_repeatable(request) {
                match self.can_look_up(resource).then(|| self.look_up()) {
                    Some(Ok(Some(object))) if seen_absent => {
                        self.warn(format!("The create request failed ({error:#}), but the object exists now, so it is kept."));
                        self.reply = json!({});
                        self.clock.restart();
                        return Ok(Some(object));
                    }
                    // Items of a list need not have unique names, so the API would not refuse a second.
                    Some(Ok(None)) if resource.nested.is_none() => seen_absent = true,
                    _ => return Err(error.context(MAY_EXIST)),
                }
            }
            retries.pause_or_fail(self, error).map_err(|error| {
                if in_doubt {
                    error.context(MAY_EXIST)
                } else {
                    error
                }
            })?;
        }
    }

    fn may_have_acted(&self, error: &Error) -> bool {
        match ApiError::of(error) {
            // A 302 is how an API that also serves browsers leads on from a write that worked.
            Some(error) => {
                matches!(error.status, 302 | 502 | 504)
                    || !self.client.platform.may_resend_create(error)
            }
            None => NoAnswer::of(error).is_some_and(|error| error.sent),
        }
    }

    /// Fails if the create would overwrite an object.
    fn ensure_absent(&mut self, resource: &RestResource) -> Result<Sighting> {
        if !self.can_look_up(resource) {
            return Ok(Sighting::Unknown);
        }
        match self.fetch()? {
            Some(_) => Err(self.taken(resource)?),
            None => Ok(Sighting::Absent),
        }
    }

    /// One quick look, whose failure only costs the chance to keep the object after a lost reply.
    fn glance(&mut self, resource: &RestResource) -> Sighting {
        if self.client.platform.has_exact_definitions()
            || resource.nested.is_some()
            || !self.can_look_up(resource)
        {
            return Sighting::Unknown;
        }
        self.hasty = true;
        let found = self.fetch();
        self.hasty = false;
        match found {
            Ok(None) => Sighting::Absent,
            Ok(Some(_)) => Sighting::Present,
            Err(_) => Sighting::Unknown,
        }
    }

    /// Whether a read can find the object without the reply to its create.
    fn can_look_up(&self, resource: &RestResource) -> bool {
        self.knows_name(resource)
            && resource
                .read
                .is_some_and(|read| placeholders(read.url).all(|name| self.resolves(name)))
    }

    /// The search must have its chance even after a stop or a timeout.
    fn look_up(&mut self) -> Result<Option<Json>> {
        self.clock.outlast_stop(self.patience().request);
        let _waiting = self.begin_wait();
        self.fetch()
    }
}

/// Other methods than POST can be repeated, and often write to an object that was always there.
/// An apply that creates is refused where the object exists.
fn is_repeatable(request: &Request) -> bool {
    request.method != Method::Post && request.encoding != Encoding::Apply
}
