//! The pages of a list, read once for all the objects that a refresh looks for in it.
//!
//! These pages can only show that an object is there. One that they lack is searched for afresh.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tfsmith_plugin::Result;

use super::nested::list_in;
use crate::paging::{Pages, Turn};
use crate::{ApiError, Context, Json, NestedQuery, Request};

/// How long pages are used.
const LIFETIME: Duration = Duration::from_secs(30);

/// The resource's type and the URL of the first page.
type Key = (&'static str, String);

#[derive(Default)]
pub(crate) struct SharedLists(Mutex<HashMap<Key, Arc<Mutex<SharedList>>>>);

struct SharedList {
    begun: Instant,
    /// The ids that were looked for. One that comes again belongs to another refresh.
    sought: HashSet<String>,
    pages: Vec<Json>,
    turned: Pages,
    next: Option<Request>,
}

impl SharedLists {
    /// For after a write.
    pub fn forget(&self) {
        locked(&self.0).clear();
    }

    fn of(&self, resource: &'static str, first: &Request) -> Arc<Mutex<SharedList>> {
        let mut lists = locked(&self.0);
        let list = lists.entry((resource, first.url.clone()));
        Arc::clone(list.or_insert_with(|| Arc::new(Mutex::new(SharedList::new(first)))))
    }
}

impl SharedList {
    fn new(first: &Request) -> Self {
        Self {
            begun: Instant::now(),
            sought: HashSet::new(),
            pages: Vec::new(),
            turned: Pages::default(),
            next: Some(first.clone()),
        }
    }
}

impl Context<'_> {
    /// The object's item, if this read may share pages and they have it.
    pub(super) fn find_in_shared(
        &mut self,
        nested: NestedQuery,
        first: &Request,
    ) -> Result<Option<Json>> {
        let resource = self.resource()?;
        // A hook may make a page depend on the object.
        let has_hooks =
            !(resource.hooks.pre_read.is_empty() && resource.hooks.post_read.is_empty());
        let is_allowed = std::mem::take(&mut self.may_share);
        if !is_allowed || has_hooks || self.client.platform.has_exact_definitions() {
            return Ok(None);
        }
        let list = self.client.lists.of(resource.schema.name, first);
        let mut list = locked(&list);
        if list.begun.elapsed() > LIFETIME || list.sought.contains(self.id()) {
            *list = SharedList::new(first);
        }
        list.sought.insert(self.id().to_owned());
        for index in 0.. {
            if index == list.pages.len() && !self.add_page(nested, &mut list)? {
                break;
            }
            if let Some(item) = self.pick_item(nested, &list.pages[index])? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// Tells whether there was another page.
    fn add_page(&mut self, nested: NestedQuery, list: &mut SharedList) -> Result<bool> {
        let Some(mut request) = list.next.clone() else {
            return Ok(false);
        };
        let page = match self.read_page(nested, &request) {
            Err(error) if ApiError::is_absence(&error) => {
                list.next = None;
                return Ok(false);
            }
            outcome => outcome?,
        };
        let keys = Vec::from_iter(list_in(nested, &page.body)?.iter().map(Json::to_string));
        let paging = self.reading()?.paging;
        let turn = list.turned.turn(paging, &keys, &page.reply, &mut request)?;
        list.next = (turn == Turn::Onward).then_some(request);
        list.pages.push(page.body);
        Ok(true)
    }
}

/// What a panic leaves behind is still a list of whole pages.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
