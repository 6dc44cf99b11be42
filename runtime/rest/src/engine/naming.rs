//! Learning the name that the server gave a new object, from a reply, an address or a job.

use tfsmith_model::{path, template};
use tfsmith_plugin::{ErrorContext, Result};

use crate::send::follow_link;
use crate::{Context, Json, JsonPath, Method, Request, RestResource, Task, Wait, match_form};

impl Context<'_> {
    /// The first attribute that the object's address needs and that the server has yet to give.
    pub(super) fn awaited(&self, resource: &RestResource) -> Option<&'static str> {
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
    pub(super) fn take_object(
        &mut self,
        resource: &RestResource,
        request: &Request,
    ) -> Result<Json> {
        let mut object = self.unwrap(&resource.create, self.reply.clone())?;
        // The decoder of a polled resource may call an object that is not ready gone.
        let decode = !matches!(resource.create.wait, Wait::Poll(_));
        self.learn_name(resource, &object, decode)?;
        if self.knows_name(resource) {
            self.refresh_id()?;
        }
        self.take_shown_once(&object)?;
        if let Some(location) = self.reply_header("location").map(str::to_owned) {
            let address = follow_link(request, &location).map(|url| Request::new(Method::Get, url));
            if !self.knows_name(resource) {
                match address.and_then(|address| self.read_new_address(&address)) {
                    // After a 202 the address may be that of a job.
                    Ok(found) if self.is_unconfirmed && !has_own_fields(resource, &found) => {}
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
            // After a 202 the name may be a job's, and a long wait for that would use up the time.
            let is_unconfirmed = std::mem::take(&mut self.is_unconfirmed);
            self.adopt_spelling(&object)?;
            self.is_unconfirmed = is_unconfirmed;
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
            self.set(name, crate::unescape(id))?;
        }
        Ok(self.knows_name(resource))
    }

    /// Learns what a job's report says of the object that the job makes.
    pub(super) fn take_report(
        &mut self,
        resource: &RestResource,
        task: &Task,
        report: &Json,
    ) -> Result<()> {
        let result = match task.result_in(report) {
            // A job that has ended may lead on to its object.
            Json::Null
                if report.is_object()
                    && report.at(task.status).is_null()
                    && *report != self.reply
                    && resource.read.is_some() =>
            {
                let object = self.unwrap(&self.reading()?, report.clone())?;
                if !has_own_fields(resource, &object) {
                    return Ok(());
                }
                object
            }
            result => result.clone(),
        };
        match (self.awaited(resource), &result) {
            (None, _) | (_, Json::Null) => {}
            (_, Json::Object(_)) => self.learn_name(resource, &result, true)?,
            (_, Json::String(url)) if url.starts_with('/') || url.contains("://") => {
                self.learn_name_from_url(resource, url)?;
            }
            (Some(name), id) => self.set(name, self.flatten(name, id)?)?,
        }
        if self.knows_name(resource) {
            self.refresh_id()?;
        }
        self.take_shown_once(&result)
    }

    pub(super) fn learn_name(
        &mut self,
        resource: &RestResource,
        object: &Json,
        decode: bool,
    ) -> Result<()> {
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
}

/// Whether a reply is more like the object than by its id alone. A job has an id too, and the
/// object with the same one is someone else's.
fn has_own_fields(resource: &RestResource, object: &Json) -> bool {
    let is_id = |name| {
        resource
            .from_reply
            .iter()
            .any(|own| path::first(own) == name)
    };
    let mut others = (resource.flattener.iter())
        .filter(|entry| !entry.json.is_empty() && !is_id(entry.name))
        .peekable();
    others.peek().is_none() || others.any(|entry| object.get(entry.json).is_some())
}
