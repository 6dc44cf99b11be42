//! Creating an object, so that none that exists is lost and none is made twice.

use serde_json::json;
use tfsmith_plugin::{Error, ErrorContext, Result, Value, anyhow};

use crate::form::placeholders;
use crate::send::{Retries, follow_link};
use crate::{
    ApiError, Context, Escaping, Json, Method, NoAnswer, Operation, Request, RestResource, Wait,
};

const MAY_EXIST: &str = "the object may exist although it is not in state: look for it, and import or delete it before the next apply";

/// How a create request ended well.
enum Created {
    /// The API replied, perhaps with the new object's address.
    Replied { location: Option<String> },
    /// The reply was lost, but a read found this object.
    Found(Json),
}

impl Context<'_> {
    /// All that a create does before its closing read, for a `custom_create` hook to wrap.
    pub fn standard_create(&mut self) -> Result<()> {
        let resource = self.resource()?;
        for name in resource.defaulted {
            self.placeholder(name)?;
        }
        let body = self.encode(self.expand_body()?)?;
        let _lock = self.lock_resource()?;
        let mut request = self
            .request(resource.create.method, resource.create.url)?
            .with_body(body);
        self.add_to_parent(&mut request)?;
        if !self.prepare(resource.hooks.pre_create, &mut request)? {
            return self.refresh_id();
        }

        request.body = resource.wrap(request.body);
        let created =
            self.send_create(resource, &request)
                .map_err(|error| match resource.create.wait {
                    Wait::None => self.clean_up(resource, error),
                    _ => error,
                })?;
        if self.knows_name(resource) {
            self.refresh_id()?;
        }
        let mut object = match (created, resource.create.wait) {
            (Created::Found(object), _) => object,
            (Created::Replied { .. }, Wait::Operation(operation)) => {
                self.finish_operation(resource, operation)?
            }
            (Created::Replied { location }, _) => self
                .take_object(resource, &request, location)
                .map_err(|error| self.note_if_lost(error))?,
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
            if !value.as_str().is_empty() && self.data.identity().at(member.name()).is_null() {
                self.data.set_identity(member.name(), value)?;
            }
        }
        Ok(())
    }

    /// Whether the configuration sets any of these entries of the expander.
    pub(super) fn sets_any(&self, resource: &RestResource, entries: &[&str]) -> bool {
        let mut listed = resource
            .expander
            .iter()
            .filter(|entry| entries.contains(&entry.name));
        listed.any(|entry| entry.any_attribute(&|name| self.is_configured(name)))
    }

    /// Whether the configuration sets an attribute, be it to `false`.
    pub(super) fn is_configured(&self, name: &str) -> bool {
        match self.config(name) {
            Value::List(blocks) => !blocks.is_empty(),
            value => !value.is_null(),
        }
    }

    /// The first attribute that the object's address needs and that the server has yet to give.
    fn awaited(&self, resource: &RestResource) -> Option<&'static str> {
        resource
            .create
            .from_reply
            .iter()
            .copied()
            .find(|name| !self.resolves(name))
    }

    /// Whether an attribute has no value yet. A number that the user or the server gave may be zero.
    fn is_unset(&self, name: &str) -> bool {
        self.get(name).to_text().is_empty()
    }

    /// Whether a placeholder has a value, which may be the provider's default.
    fn resolves(&self, name: &str) -> bool {
        self.placeholder(name).is_ok_and(|value| !value.is_empty())
    }

    fn knows_name(&self, resource: &RestResource) -> bool {
        self.awaited(resource).is_none()
    }

    /// Whether a read can find the object without the reply to its create.
    fn can_look_up(&self, resource: &RestResource) -> bool {
        self.knows_name(resource)
            && resource
                .read
                .is_some_and(|read| placeholders(read.url).all(|name| self.resolves(name)))
    }

    fn send_create(&mut self, resource: &RestResource, request: &Request) -> Result<Created> {
        let mut retries = Retries::default();
        // Whether an earlier attempt may have made the object.
        let mut in_doubt = false;
        loop {
            let error = match self.attempt(request) {
                Ok(reply) => {
                    let location = reply.response.header("location").map(str::to_owned);
                    self.reply = reply.json;
                    return Ok(Created::Replied { location });
                }
                Err(error) => error,
            };
            let unanswered = NoAnswer::of(&error).is_some_and(|error| error.sent)
                || ApiError::is(&error, 502)
                || ApiError::is(&error, 504);
            let may_have_acted = unanswered
                || ApiError::of(&error)
                    .is_some_and(|error| !self.client.platform.may_resend_create(error));
            // Other methods than POST can be repeated, and often write to an object that was always there.
            if request.method == Method::Post
                && (may_have_acted || in_doubt && ApiError::is(&error, 409))
            {
                match self
                    .can_look_up(resource)
                    .then(|| self.with_grace(Self::fetch))
                {
                    // Some APIs answer 500 to a name that is taken, so the object may be someone else's,
                    // unless it was absent after an earlier attempt.
                    Some(Ok(Some(object))) if unanswered || in_doubt => {
                        self.warn(format!("The create request failed ({error:#}), but the object exists, so it is kept."));
                        self.reply = json!({});
                        self.extend_by_grace();
                        return Ok(Created::Found(object));
                    }
                    // Items of a list need not have unique names, so the API would not refuse a second.
                    Some(Ok(None)) if resource.nested.is_none() => {}
                    _ => return Err(error.context(MAY_EXIST)),
                }
            }
            in_doubt |= may_have_acted;
            retries.pause_or_fail(self, error).map_err(|error| {
                if in_doubt {
                    error.context(MAY_EXIST)
                } else {
                    error
                }
            })?;
        }
    }

    /// Learns what the server chose from a reply that is the object, or that gives its address.
    fn take_object(
        &mut self,
        resource: &RestResource,
        request: &Request,
        location: Option<String>,
    ) -> Result<Json> {
        let mut object = resource.unwrap(self.reply.clone());
        // The decoder of a polled resource may call an object that is not ready gone.
        let decode = !matches!(resource.create.wait, Wait::Poll(_));
        self.learn_name(resource, &object, decode)?;
        if let Some(location) = location.filter(|_| !self.knows_name(resource)) {
            let request = Request::new(Method::Get, follow_link(request, &location)?);
            object = resource.unwrap(self.with_grace(|context| context.send(&request))?);
            self.learn_name(resource, &object, decode)?;
        }
        Ok(object)
    }

    fn finish_operation(&mut self, resource: &RestResource, operation: Operation) -> Result<Json> {
        match (operation.waiter)(self, &self.reply) {
            Ok(result) => {
                if operation.gives_object {
                    self.learn_name(resource, &result, true)
                        .map_err(|error| self.note_if_lost(error))?;
                }
                Ok(if result.is_null() {
                    self.reply.clone()
                } else {
                    result
                })
            }
            // The operation may well go on, and succeed.
            Err(error)
                if self.is_interrupted()
                    || ApiError::of(&error).is_some()
                    || NoAnswer::of(&error).is_some() =>
            {
                Err(self.note_if_lost(error))
            }
            Err(error) => {
                let error = self.clean_up(resource, error);
                if !resource.create.taint_on_failure {
                    self.set_id("");
                }
                Err(error)
            }
        }
    }

    fn learn_name(&mut self, resource: &RestResource, object: &Json, decode: bool) -> Result<()> {
        if !resource
            .create
            .from_reply
            .iter()
            .any(|name| self.is_unset(name))
        {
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
        for path in resource.create.from_reply {
            if self.is_unset(path) {
                let name = path.split_once('.').map_or(*path, |(name, _)| name);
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
        if let Err(second) = self.run(resource.hooks.post_create_failure) {
            self.warn(format!(
                "Cleaning up after the failed create failed too: {second:#}"
            ));
        }
        error
    }
}
