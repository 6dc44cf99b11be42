//! Creating an object, and keeping it in state from the moment that it exists.

use tfsmith_model::{path, template};
use tfsmith_plugin::{Error, ErrorContext, Result, Value, anyhow};

use super::lost_create::MAY_EXIST;
use crate::operation::{unwrap, wrap};
use crate::send::{FailedRequest, follow_link};
use crate::{ApiError, Context, Escaping, Job, Json, Method, Request, RestResource, Wait};

impl Context<'_> {
    pub(super) fn create_and_read(&mut self, resource: &RestResource) -> Result<()> {
        self.run_or(resource.hooks.custom_create, Self::standard_create)?;
        if self.id().is_empty() {
            self.refresh_id()?;
        }
        if self.sets_any(resource, resource.deferred) {
            if resource.read.is_some() && !self.client.platform.has_exact_definitions() {
                // An update would miss the object for as long as reads do.
                self.look_for(self.patience().first_read, Self::fetch)?;
            }
            self.run_or(resource.hooks.custom_update, Self::standard_update)?;
        }
        self.settle_identity()?;
        self.read_after_write()
    }

    /// All that a create does before its closing read, for a `custom_create` hook to wrap.
    pub fn standard_create(&mut self) -> Result<()> {
        let resource = self.resource()?;
        for name in resource.defaulted {
            self.placeholder(name)?;
        }
        let body = self.encode(self.expand_body()?)?;
        let _lock = self.lock_resource()?;
        let mut request = self.request_for(&resource.create, body)?;
        self.add_to_parent(&mut request)?;
        if !self.prepare(resource.hooks.pre_create, &mut request)? {
            return self.refresh_id();
        }

        request.body = wrap(&resource.create, request.body);
        let found =
            self.send_create(resource, &request)
                .map_err(|error| match resource.create.wait {
                    Wait::None => self.clean_up(resource, error),
                    _ => error,
                })?;
        // An object that is left half done would be tainted, and so destroyed by the next apply.
        self.clock.outlast_stop(self.patience().request);
        if self.knows_name(resource) {
            self.refresh_id()?;
        }
        let mut object = match (found, resource.create.wait) {
            (Some(object), _) => object,
            (None, Wait::Job(job)) => self.finish_job(resource, job)?,
            (None, _) => {
                (self.take_object(resource, &request)).map_err(|error| self.note_if_lost(error))?
            }
        };
        self.refresh_id()?;
        self.rewrite(resource.hooks.post_create, &mut object)?;
        if self.client.platform.escaping() == Escaping::Segment
            && let Some(name) = self.awaited(resource)
        {
            self.set_id("");
            return Err(anyhow!("the API's reply has no {name}").context(MAY_EXIST));
        }
        if let Wait::Poll(poll) = resource.create.wait {
            self.poll_reads(poll)
                .map_err(|error| self.clean_up(resource, error))?;
        }
        Ok(())
    }

    /// An API that names objects by whole paths may answer a name with its path. The identity keeps
    /// the name that the object was created or imported by.
    pub(super) fn settle_identity(&mut self) -> Result<()> {
        if self.client.platform.escaping() != Escaping::Path {
            return Ok(());
        }
        for member in self.resource()?.schema.identity {
            let value = self.get(member.name()).clone();
            if matches!(&value, Value::String(text) if !text.is_empty())
                && self.data.identity().at(member.name()).is_null()
            {
                self.data.set_identity(member.name(), value)?;
            }
        }
        Ok(())
    }

    /// Whether the configuration sets any of these entries of the expander.
    fn sets_any(&self, resource: &RestResource, entries: &[&str]) -> bool {
        let mut listed = resource
            .expander
            .iter()
            .filter(|entry| entries.contains(&entry.name));
        listed.any(|entry| entry.any_attribute(&|name| self.is_configured(name)))
    }

    /// Whether the configuration sets an attribute, be it to `false`.
    pub(super) fn is_configured(&self, name: &str) -> bool {
        self.typing().is_set(self.config(name))
    }

    /// The first attribute that the object's address needs and that the server has yet to give.
    fn awaited(&self, resource: &RestResource) -> Option<&'static str> {
        resource
            .from_reply
            .iter()
            .copied()
            .find(|name| !self.resolves(name))
    }

    /// Whether the server chooses an attribute: it has no value yet, or a create never sends it.
    /// A number that the user or the server gave may be zero.
    fn is_servers_choice(&self, resource: &RestResource, path: &str) -> bool {
        let is_it = |name: &str| name == path::first(path);
        let is_sent = (resource.expander.iter()).any(|entry| entry.any_attribute(&is_it))
            || template::placeholders(resource.create.url).any(|name| name == path);
        !is_sent || self.get(path).to_text().is_empty()
    }

    /// Whether a placeholder has a value, which may be the provider's default.
    pub(super) fn resolves(&self, name: &str) -> bool {
        self.placeholder(name).is_ok_and(|value| !value.is_empty())
    }

    pub(super) fn knows_name(&self, resource: &RestResource) -> bool {
        self.awaited(resource).is_none()
    }

    /// Learns what the server chose from a reply that is the object, or that gives its address.
    fn take_object(&mut self, resource: &RestResource, request: &Request) -> Result<Json> {
        let mut object = unwrap(&resource.create, self.reply.clone());
        // The decoder of a polled resource may call an object that is not ready gone.
        let decode = !matches!(resource.create.wait, Wait::Poll(_));
        self.learn_name(resource, &object, decode)?;
        if let Some(location) = self.reply_header("location") {
            let address = follow_link(request, location).map(|url| Request::new(Method::Get, url));
            if !self.knows_name(resource) {
                object = unwrap(&resource.create, self.read_new_address(&address?)?);
                self.learn_name(resource, &object, decode)?;
            } else if let Ok(address) = address
                && self.may_be_respelled_at(&address, &object)
                && let Ok(found) = self.read_new_address(&address)
            {
                object = unwrap(&resource.create, found);
            }
        }
        if self.knows_name(resource) {
            self.refresh_id()?;
            self.adopt_spelling(&object)?;
        }
        Ok(object)
    }

    /// Reads the address that a create gave, which may take a moment to show the object.
    fn read_new_address(&mut self, request: &Request) -> Result<Json> {
        let patience = self.patience().first_read;
        let found = self.look_for(patience, |context| context.send_if_present(request))?;
        found.context("nothing is at the address that the API gave")
    }

    fn finish_job(&mut self, resource: &RestResource, job: Job) -> Result<Json> {
        match self.await_job(job, &self.reply) {
            Ok(result) => {
                if job.gives_object {
                    self.learn_name(resource, &result, true)
                        .map_err(|error| self.note_if_lost(error))?;
                }
                Ok(if result.is_null() {
                    self.reply.clone()
                } else {
                    result
                })
            }
            // The job may well go on, and succeed.
            Err(error) if self.clock.is_interrupted() || FailedRequest::caused(&error) => {
                Err(self.note_if_lost(error))
            }
            Err(error) => {
                let error = self.clean_up(resource, error);
                if !resource.taint_on_failure {
                    self.set_id("");
                }
                Err(error)
            }
        }
    }

    fn learn_name(&mut self, resource: &RestResource, object: &Json, decode: bool) -> Result<()> {
        if !(resource.from_reply.iter()).any(|path| self.is_servers_choice(resource, path)) {
            return Ok(());
        }
        let mut object = object.clone();
        if decode {
            object = self
                .decode(object)?
                .context("the API's reply does not hold the new object")?;
        }
        if let Some(nested) = resource.nested
            && nested
                .keys
                .first()
                .is_some_and(|key| object.get(key).is_some())
        {
            object = self
                .pick_item(nested, &object)?
                .context("the API's reply does not list the new object")?;
        }
        for path in resource.from_reply {
            if self.is_servers_choice(resource, path) {
                let name = path::first(path);
                let (entry, holder) = self.flattening(name, &object)?;
                // An absent number must not be stored as zero, and pass for the object's id.
                if entry.hook.is_some() || !holder[entry.json].is_null() {
                    self.flatten_field(name, &object)?;
                }
            }
        }
        Ok(())
    }

    fn note_if_lost(&self, error: Error) -> Error {
        if self.id().is_empty() {
            error.context(MAY_EXIST)
        } else {
            error
        }
    }

    /// Runs the hooks for a failed create. Their own failure must not hide the first.
    fn clean_up(&mut self, resource: &RestResource, error: Error) -> Error {
        if self.clock.is_asked_to_stop() || may_be_anothers(&error) {
            return error;
        }
        self.cleaning_up = true;
        let outcome = self.run(resource.hooks.post_create_failure);
        self.cleaning_up = false;
        if let Err(second) = outcome {
            self.warn(format!(
                "Cleaning up after the failed create failed too: {second:#}"
            ));
        }
        error
    }
}

/// Whether what a clean-up would find may be an object that was there before.
fn may_be_anothers(error: &Error) -> bool {
    let said = format!("{error:#}").to_lowercase().replace('_', " ");
    ApiError::is(error, 409)
        || ApiError::is(error, 412)
        || said.contains("already exists")
        || error.to_string() == MAY_EXIST
}
