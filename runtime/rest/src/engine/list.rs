//! Searching a list for the object, page by page.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use serde_json::json;
use tfsmith_plugin::{Result, bail};

use super::nested::{list_in, place_of};
use super::recognize::{complaint, disbelief};
use crate::send::{Reply, follow_link};
use crate::{ApiError, Context, Json, JsonPath, NestedQuery, Paging, Request, from_json};

/// How often a list that keeps losing items is searched.
const MAX_PASSES: usize = 5;

pub(super) struct Page {
    reply: Reply,
    /// What holds the list, after the hooks.
    pub body: Json,
}

/// How one pass over the pages ended.
enum Pass {
    Found(Json),
    /// The whole list came in one reply, and lacks the object.
    Absent,
    /// These items were seen, and the object may have slipped past.
    Missed(HashSet<String>),
    /// A page that an earlier one pointed to is no longer there.
    Broken,
}

impl Context<'_> {
    /// An item that is removed between two pages makes another slip onto the page before. So the
    /// object is gone only if a second pass misses it too, and still has every item of the first.
    pub(super) fn search(&mut self, nested: NestedQuery, first: &Request) -> Result<Option<Json>> {
        let mut earlier: Option<HashSet<_>> = None;
        for _ in 0..MAX_PASSES {
            match self.pass(nested, first.clone())? {
                Pass::Found(item) => return self.decode(item),
                Pass::Absent => return Ok(None),
                Pass::Missed(seen) => {
                    if earlier.is_some_and(|earlier| earlier.is_subset(&seen)) {
                        return Ok(None);
                    }
                    earlier = Some(seen);
                }
                Pass::Broken => {}
            }
        }
        bail!(
            "the list kept changing during {MAX_PASSES} searches, so whether the object exists is not known"
        )
    }

    fn pass(&mut self, nested: NestedQuery, mut request: Request) -> Result<Pass> {
        let paging = self.reading()?.paging;
        let mut pages = Pages::default();
        let mut seen = HashSet::new();
        loop {
            let page = match self.read_page(nested, &request) {
                Err(error) if pages.count > 0 && ApiError::is_absence(&error) => {
                    // Some APIs answer so past the last page, which only a count can run into.
                    return Ok(match paging {
                        Paging::Number { .. } | Paging::Offset(_) => Pass::Missed(seen),
                        _ => Pass::Broken,
                    });
                }
                outcome => outcome?,
            };
            if let Some(item) = self.pick_item(nested, &page.body)? {
                return Ok(Pass::Found(item));
            }
            let items = list_in(nested, &page.body)?;
            seen.extend(items.iter().map(|item| self.item_key(nested, item)));
            if !pages.turn(paging, items.len(), &page.reply, &mut request)? {
                let is_whole = pages.count == 1
                    && (self.client.platform.has_exact_definitions()
                        || place_of(nested, &page.body).is_array());
                return Ok(if is_whole {
                    Pass::Absent
                } else {
                    Pass::Missed(seen)
                });
            }
        }
    }

    /// One page. Many APIs leave an empty list out, but a complaint in its place is no empty list.
    pub(super) fn read_page(&mut self, nested: NestedQuery, request: &Request) -> Result<Page> {
        self.retrying(|context| {
            let reply = context.attempt(request)?;
            if reply.json.is_none() && reply.response.status != 204 {
                return Err(disbelief(request, "an empty reply"));
            }
            let json = reply.json.clone().filter(|json| !json.is_null());
            let body = context.after_read(json.unwrap_or_else(|| json!({})))?;
            let list = place_of(nested, &body);
            let is_missing = list.is_null() || (nested.keys.is_empty() && !list.is_array());
            if is_missing && body.is_array() {
                return Err(disbelief(request, "a list where an object belongs"));
            }
            // The parent of a list in an exact definition is an object that may have any field.
            let is_bare = body.as_object().is_some_and(|fields| fields.len() == 1);
            let may_complain = is_bare || !context.client.platform.has_exact_definitions();
            match complaint(&body, |_| false).filter(|_| is_missing && may_complain) {
                Some(complaint) => Err(disbelief(request, &complaint)),
                None => Ok(Page { reply, body }),
            }
        })
    }

    /// What tells an item from the others, without the fields that may change between two passes.
    fn item_key(&self, nested: NestedQuery, item: &Json) -> String {
        let fields = nested.identity.iter().filter_map(|name| {
            let (entry, holder) = self.flattening(name, item).ok()?;
            holder.get(entry.json).cloned()
        });
        match Json::from_iter(fields) {
            key if key.is_empty() => item.to_string(),
            key => key.to_string(),
        }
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
    /// Points the request at the page after one of `items` items, and tells whether there is one.
    fn turn(
        &mut self,
        paging: Paging,
        items: usize,
        reply: &Reply,
        request: &mut Request,
    ) -> Result<bool> {
        self.count += 1;
        self.items += items;
        let json = reply.json.as_ref().unwrap_or(&Json::Null);
        let at = |path| from_json(json.at(path)).to_text();
        let link = next_link(reply);
        // A server may ignore the parameter, or give its last page for any later one.
        let is_new = self.seen.insert(self.hasher.hash_one((json, link)));
        match (link, paging) {
            _ if !is_new => return Ok(false),
            (Some(link), _) => request.url = follow_link(request, link)?,
            (None, Paging::Url(next)) if !at(next).is_empty() => {
                request.url = follow_link(request, &at(next))?
            }
            (None, Paging::Token { next, .. }) if is_url(&at(next)) => {
                request.url = follow_link(request, &at(next))?
            }
            (None, Paging::Token { parameter, next }) if !at(next).is_empty() => {
                request.set_query(parameter, at(next))
            }
            (None, Paging::Number { parameter, first }) if items > 0 => {
                request.set_query(parameter, first + self.count)
            }
            (None, Paging::Offset(parameter)) if items > 0 => {
                request.set_query(parameter, self.items)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// A document seldom says whether `next` is a token or the URL that holds one.
fn is_url(next: &str) -> bool {
    next.starts_with("https://")
        || next.starts_with("http://")
        || (next.starts_with(['/', '?']) && next.contains('?'))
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
