//! One object's policy, where the API keeps it.

use std::time::Duration;

use serde_json::json;
use tfsmith_plugin::{Data, ErrorContext, Result};
use tfsmith_rest::{ApiError, Client, Context, Lock, Request};

use super::policy::Policy;
use super::{Call, Parent, VersionRequest};
use crate::links::last_segment;

/// Pauses in milliseconds before an edit starts again. Some APIs refuse a policy for good with the
/// same statuses as for a concurrent change, so the attempts end long before the time limit.
const CONFLICT_PAUSES: [u64; 8] = [100, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_000];

/// Pauses in milliseconds between reads that do not show a write yet.
const PROPAGATION_PAUSES: [u64; 4] = [250, 1_000, 2_000, 4_000];

pub(super) struct Remote<'a> {
    parent: &'a Parent,
    cx: Context<'a>,
    path: String,
    url: String,
}

impl<'a> Remote<'a> {
    /// The object that the attributes name.
    pub fn of_attributes(
        parent: &'a Parent,
        client: &'a Client,
        data: &'a mut Data,
    ) -> Result<Self> {
        let cx = Context::new(client, parent.service, data);
        let name = match cx.text(parent.name_attribute) {
            "" => own_or_default(&cx, parent.name_attribute),
            name => name.to_owned(),
        };
        Self::locate(parent, cx, &name)
    }

    /// The object of this name.
    pub fn named(
        parent: &'a Parent,
        client: &'a Client,
        data: &'a mut Data,
        name: &str,
    ) -> Result<Self> {
        Self::locate(parent, Context::new(client, parent.service, data), name)
    }

    /// Also brings the attributes into the form that state keeps.
    fn locate(parent: &'a Parent, cx: Context<'a>, name: &str) -> Result<Self> {
        parent.ensure_complete(cx.data().schema().name)?;
        let mut cx = cx.with_error_tests(parent.retry, parent.abort);
        let parts = parent.parts(name, |attribute| own_or_default(&cx, attribute));
        for (attribute, value) in
            parts.with_context(|| format!("cannot use {}", parent.name_attribute))?
        {
            cx.set(attribute, value)?;
        }
        let (path, url) = (cx.fill(parent.path)?, cx.url(parent.path)?);
        if parent.stores_path {
            cx.set(parent.name_attribute, path.as_str())?;
        }
        Ok(Self {
            parent,
            cx,
            path,
            url,
        })
    }

    pub fn data(&mut self) -> &mut Data {
        self.cx.data_mut()
    }

    /// Sets the id to the object's path and this.
    pub fn set_id(&mut self, suffix: &str) {
        self.cx.set_id(format!("{}{suffix}", self.path));
    }

    pub fn read(&self) -> Result<Policy> {
        let version = self.parent.version.unwrap_or(Policy::VERSION);
        let request = self.request(self.parent.get);
        let request = match self.parent.version_request {
            None => request,
            Some(VersionRequest::Query(name)) => request.with_query(name, version),
            Some(VersionRequest::Body) => {
                request.with_body(json!({"options": {"requestedPolicyVersion": version}}))
            }
        };
        self.cx
            .send_for_object(&request)
            .and_then(|reply| Ok(serde_json::from_value(reply)?))
            .with_context(|| format!("cannot read the IAM policy of {}", self.path))
    }

    /// `None` if the object is gone.
    pub fn read_if_present(&self) -> Result<Option<Policy>> {
        unless_absent(self.read())
    }

    /// The first read that shows a write, or else the last of a few. IAM is eventually consistent.
    pub fn read_until(&self, shows_write: impl Fn(&Policy) -> bool) -> Result<Policy> {
        for pause in PROPAGATION_PAUSES {
            let policy = self.read()?;
            if shows_write(&policy) {
                return Ok(policy);
            }
            self.cx.sleep(Duration::from_millis(pause))?;
        }
        self.read()
    }

    /// Reads, changes and writes the policy. The lock keeps this provider's edits apart, and the
    /// etag has the API refuse an edit that would undo someone else's.
    pub fn edit(&mut self, change: impl Fn(&mut Policy)) -> Result<()> {
        let _lock = self.lock()?;
        let mut pauses = CONFLICT_PAUSES.into_iter().map(Duration::from_millis);
        loop {
            let mut policy = self.read()?;
            change(&mut policy);
            match (self.write(&policy), pauses.next()) {
                (Err(error), Some(pause)) if is_conflict(&error) => {
                    self.cx.sleep(pause).map_err(|cause| error.context(cause))?;
                }
                (outcome, _) => return outcome,
            }
        }
    }

    /// As [`edit`](Self::edit), but an object that is gone needs no change.
    pub fn edit_if_present(&mut self, change: impl Fn(&mut Policy)) -> Result<()> {
        unless_absent(self.edit(change)).map(drop)
    }

    pub fn overwrite(&mut self, policy: &Policy) -> Result<()> {
        let _lock = self.lock()?;
        self.write(policy)
    }

    fn write(&mut self, policy: &Policy) -> Result<()> {
        let mut body = serde_json::to_value(policy)?;
        if let Some(version) = self.parent.version {
            body["version"] = version.into();
        }
        if self.parent.wrapped {
            body = json!({"policy": body});
            if self.parent.update_mask {
                body["updateMask"] = "bindings,etag,version".into();
            }
        }
        let request = self.request(self.parent.set).with_body(body);
        // A product may retry every 409, but no further attempt can pass with a stale etag.
        let retry = if policy.etag.is_empty() {
            self.parent.retry
        } else {
            &[]
        };
        Context::new(self.cx.client(), self.parent.service, self.cx.data_mut())
            .with_error_tests(retry, self.parent.abort)
            .send(&request)
            .map(drop)
            .with_context(|| format!("cannot write the IAM policy of {}", self.path))
    }

    fn lock(&self) -> Result<Lock> {
        let (base, path) = (self.cx.base_url(), self.parent.path);
        self.cx.lock(&format!("iam {base}{path}"))
    }

    fn request(&self, Call(method, suffix): Call) -> Request {
        Request::new(method, format!("{}{suffix}", self.url))
    }
}

/// `None` in place of a 404.
pub(super) fn unless_absent<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if ApiError::is(&error, 404) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn is_conflict(error: &tfsmith_plugin::Error) -> bool {
    ApiError::is(error, 409) || ApiError::is(error, 412)
}

/// Empty where nothing gives a value. A location may be a region or a zone.
fn own_or_default(cx: &Context, attribute: &str) -> String {
    let stand_ins: &[&str] = match attribute {
        "location" => &["location", "region", "zone"],
        _ => return cx.placeholder(attribute).unwrap_or_default(),
    };
    let settings = cx
        .platform::<crate::platform::Google>()
        .map(|google| &google.settings);
    let defaults = settings
        .iter()
        .flat_map(|settings| [settings.region.as_str(), &settings.zone]);
    let mut places = stand_ins.iter().map(|name| cx.text(name)).chain(defaults);
    last_segment(places.find(|place| !place.is_empty()).unwrap_or_default()).to_owned()
}
