//! Creating an object, and keeping it in state from the moment that it exists.

use percent_encoding::percent_decode_str;
use tfsmith_model::{path, template};
use tfsmith_plugin::{Error, ErrorContext, Result, Value, anyhow};

use super::job::JobFailed;
use super::lost_create::MAY_EXIST;

use crate::send::{FailedRequest, follow_link};
use crate::{
    ApiError, Context, Creation, Escaping, Job, Json, JsonPath, Method, Request, RestResource,
    Task, Wait, Write, match_form,
};

impl Context<'_> {
    pub(super) fn create_and_read(&mut self, resource: &RestResource) -> Result<()> {
        self.run_or(resource.hooks.custom_create, Self::standard_create)?;
        if self.id().is_empty() {
            self.refresh_id()?;
        }
        if resource.creation != Creation::Singleton && self.sets_any(resource, resource.deferred) {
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
        if resource.creation == Creation::Singleton {
            self.standard_update()?;
            return self.refresh_id();
        }
        self.writing = Some(Write::Create);
        let body = self.encode(self.expand_body()?)?;
        let _lock = self.lock_resource()?;
        let mut request = self.request_for(&resource.create, body)?;
        self.add_to_parent(&mut request)?;
        if !self.prepare(resource.hooks.pre_create, &mut request)? {
            return self.refresh_id();
        }

        request.body = self.wrap(&resource.create, request.body)?;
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
            (None, _) => match self.bare_task() {
                Some(task) => self.finish_task(resource, task)?,
                None => (self.take_object(resource, &request))
                    .map_err(|error| self.note_if_lost(error))?,
            },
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
        if self.bare_task().is_none() {
            self.follow_jobs()?;
        }
        self.await_ready()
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
        let mut object = self.unwrap(&resource.create, self.reply.clone())?;
        // The decoder of a polled resource may call an object that is not ready gone.
        let decode = !matches!(resource.create.wait, Wait::Poll(_));
        self.learn_name(resource, &object, decode)?;
        self.take_shown_once(&object)?;
        if let Some(location) = self.reply_header("location").map(str::to_owned) {
            let address = follow_link(request, &location).map(|url| Request::new(Method::Get, url));
            if !self.knows_name(resource) {
                match address.and_then(|address| self.read_new_address(&address)) {
                    Ok(found) => object = found,
                    // A server behind a proxy may not know the address by which it is reached.
                    Err(_) if self.learn_name_from_url(resource, &location)? => {}
                    Err(error) => return Err(error),
                }
                self.learn_name(resource, &object, decode)?;
                self.learn_name_from_url(resource, &location)?;
            } else if let Ok(address) = address
                && self.may_be_respelled_at(&address, &object)
                && let Ok(found) = self.read_new_address(&address)
            {
                object = found;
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
        let found = found.context("nothing is at the address that the API gave")?;
        let create = self.resource()?.create;
        let read = self.reading().ok().filter(|_| create.reply.is_some());
        self.unwrap(&read.unwrap_or(create), found)
    }

    /// Takes the id from a URL that ends as the object's own does, and tells whether that was all it lacked.
    fn learn_name_from_url(&mut self, resource: &RestResource, url: &str) -> Result<bool> {
        let own = resource
            .read
            .filter(|_| resource.nested.is_none())
            .or(resource.delete);
        let (Some(name), Some(own)) = (self.awaited(resource), own) else {
            return Ok(false);
        };
        let end = |url: &'_ str| {
            let path = url.split('?').next().unwrap_or_default();
            Vec::from_iter(
                path.trim_end_matches('/')
                    .rsplit('/')
                    .take(2)
                    .map(str::to_owned),
            )
        };
        if let ([id, collection], [form, own_collection]) = (&end(url)[..], &end(own.url)[..])
            && collection == own_collection
            && let Some([(found, id)]) = match_form(form, id).as_deref()
            && *found == name
        {
            self.set(name, percent_decode_str(id).decode_utf8_lossy().as_ref())?;
        }
        Ok(self.knows_name(resource))
    }

    /// Follows the job that a create answered with, and learns the object's id from it as soon as it can.
    fn finish_task(&mut self, resource: &RestResource, task: &Task) -> Result<Json> {
        let is_named_by_user = self.knows_name(resource);
        self.learn_name_from_job(resource, task, &self.reply.clone())?;
        let outcome = self.follow_jobs().and_then(|report| {
            self.learn_name_from_job(resource, task, &report)?;
            Ok(report)
        });
        match outcome {
            // The name may be taken, and that object must not be tainted.
            Err(error) if error.is::<JobFailed>() && is_named_by_user => {
                self.set_id("");
                Err(match self.fetch() {
                    Ok(None) => error,
                    _ => error.context(MAY_EXIST),
                })
            }
            Err(error) if !error.is::<JobFailed>() => Err(self.note_if_lost(error)),
            outcome => outcome,
        }
    }

    fn learn_name_from_job(
        &mut self,
        resource: &RestResource,
        task: &Task,
        report: &Json,
    ) -> Result<()> {
        let Some(name) = self.awaited(resource) else {
            return Ok(());
        };
        match task.result.map_or(&Json::Null, |path| report.at(path)) {
            // A job that has ended may lead on to its object.
            Json::Null
                if report.is_object()
                    && report.at(task.status).is_null()
                    && *report != self.reply =>
            {
                let object = self.unwrap(&self.reading()?, report.clone())?;
                self.learn_name(resource, &object, true)?;
            }
            Json::Null => {}
            object @ Json::Object(_) => self.learn_name(resource, object, true)?,
            Json::String(url) if url.starts_with('/') || url.contains("://") => {
                self.learn_name_from_url(resource, url)?;
            }
            id => self.set(name, self.flatten(name, id)?)?,
        }
        if self.knows_name(resource) {
            self.refresh_id()?;
        }
        Ok(())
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
