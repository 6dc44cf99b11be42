//! Reading an object.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use tfsmith_plugin::{ErrorContext, Result, bail};

use super::DELETION_POLICY;
use super::nested::list_in;
use crate::send::{Reply, follow_link};
use crate::{
    ApiError, Backoff, Context, Json, JsonPath, NestedQuery, Paging, Read, Request, from_json,
};

/// How often a read looks for an object that was just written, which takes about two seconds.
const LOOKS_AFTER_WRITE: u32 = 7;

impl Context<'_> {
    /// Refreshes the state, and clears the id if the object is gone.
    pub fn standard_read(&mut self) -> Result<()> {
        if !self.read_into_state()? {
            self.set_id("");
        }
        Ok(())
    }

    /// The object as the API has it now, decoded, or `None` if it is gone. State stays as it is.
    pub fn fetch(&mut self) -> Result<Option<Json>> {
        let request = self.read_request()?;
        self.fetch_unless_gone(request)
    }

    /// Refreshes the state, and tells whether the object exists.
    pub(crate) fn read_into_state(&mut self) -> Result<bool> {
        let resource = self.resource()?;
        if resource.read.is_none() {
            return Ok(true);
        }
        let request = self.read_request()?;
        if request.skipped {
            return Ok(true);
        }
        let Some(object) = self.fetch_unless_gone(request)? else {
            return Ok(false);
        };
        if let Some(default) = resource.deletion_policy
            && self.get(DELETION_POLICY).is_empty()
            && self.has_attribute(DELETION_POLICY)
        {
            let policy = self.client.default_for(DELETION_POLICY);
            self.set(DELETION_POLICY, policy.as_deref().unwrap_or(default))?;
        }
        for name in resource.defaulted {
            self.set(name, self.placeholder(name)?)?;
        }
        self.flatten_body(&object)?;
        Ok(true)
    }

    /// The read that ends a create or an update. An object that it misses stays in state.
    pub(super) fn read_after_write(&mut self) -> Result<()> {
        let mut backoff = Backoff::default();
        for look in 0..LOOKS_AFTER_WRITE {
            if look > 0 {
                backoff.wait(self)?;
            }
            if self.read_into_state()? {
                return Ok(());
            }
        }
        bail!(
            "the API accepted the change, but a read does not find the object {:?}",
            self.id()
        )
    }

    pub(crate) fn has_attribute(&self, path: &str) -> bool {
        let name = path.split_once('.').map_or(path, |(name, _)| name);
        self.data
            .schema()
            .attributes
            .iter()
            .any(|attribute| attribute.name == name)
    }

    pub(super) fn reading(&self) -> Result<Read> {
        let resource = self.resource()?;
        resource
            .read
            .with_context(|| format!("{} cannot be read", resource.schema.name))
    }

    pub(super) fn read_request(&mut self) -> Result<Request> {
        let read = self.reading()?;
        let mut request = self.request(read.method, read.url)?;
        self.prepare(self.resource()?.hooks.pre_read, &mut request)?;
        Ok(request)
    }

    fn fetch_unless_gone(&mut self, request: Request) -> Result<Option<Json>> {
        let gone = self.resource()?.hooks.gone;
        let means_gone =
            |error: &ApiError| error.status == 404 || gone.iter().any(|test| test(error));
        match self.fetch_with(request) {
            Err(error) if ApiError::of(&error).is_some_and(means_gone) => Ok(None),
            outcome => outcome,
        }
    }

    /// Sends a read request, and picks the object out of the reply or of a later page.
    pub(super) fn fetch_with(&mut self, mut request: Request) -> Result<Option<Json>> {
        let resource = self.resource()?;
        let mut pages = Pages::default();
        loop {
            let reply = self.send_for_reply(&request)?;
            let Some(nested) = resource.nested else {
                let body = self.after_read(reply.json)?;
                return self.decode(body);
            };
            let body = self.after_read(reply.json.clone())?;
            if let Some(item) = self.pick_item(nested, &body)? {
                return self.decode(item);
            }
            if !pages.turn(self.reading()?.paging, nested, &mut request, &reply, &body)? {
                return Ok(None);
            }
        }
    }

    pub(super) fn after_read(&mut self, reply: Json) -> Result<Json> {
        let resource = self.resource()?;
        let mut body = resource.unwrap(reply);
        self.rewrite(resource.hooks.post_read, &mut body)?;
        Ok(body)
    }
}

/// The pages of a list that have been searched.
#[derive(Default)]
struct Pages {
    count: usize,
    items: usize,
    hasher: RandomState,
    seen: HashSet<u64>,
}

impl Pages {
    /// Points the request at the next page, and tells whether there is one.
    fn turn(
        &mut self,
        paging: Paging,
        nested: NestedQuery,
        request: &mut Request,
        reply: &Reply,
        body: &Json,
    ) -> Result<bool> {
        let items = list_in(nested, body)?;
        self.count += 1;
        self.items += items.len();
        let at = |path| from_json(reply.json.at(path)).to_text();
        let link = next_link(reply);
        // A server may ignore the parameter, or give its last page for any later one.
        let is_new = self.seen.insert(self.hasher.hash_one((&reply.json, link)));
        match (link, paging) {
            _ if !is_new => return Ok(false),
            (Some(link), _) => request.url = follow_link(request, link)?,
            (None, Paging::Url(next)) if !at(next).is_empty() => {
                request.url = follow_link(request, &at(next))?
            }
            (None, Paging::Token { parameter, next }) if !at(next).is_empty() => {
                request.set_query(parameter, at(next))
            }
            (None, Paging::Number { parameter, first }) if !items.is_empty() => {
                request.set_query(parameter, first + self.count)
            }
            (None, Paging::Offset(parameter)) if !items.is_empty() => {
                request.set_query(parameter, self.items)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The target of the `next` relation in the `Link` headers (RFC 8288).
fn next_link(reply: &Reply) -> Option<&str> {
    let headers = reply.response.headers.get_all("link").iter();
    let mut links = headers
        .filter_map(|header| header.to_str().ok())
        .flat_map(|header| header.split('<'));
    links.find_map(|link| {
        let (target, parameters) = link.split_once('>')?;
        let relations = parameters
            .split([';', ','])
            .find_map(|parameter| parameter.trim().strip_prefix("rel="))?;
        relations
            .trim_matches('"')
            .split(' ')
            .any(|relation| relation.eq_ignore_ascii_case("next"))
            .then_some(target)
    })
}
