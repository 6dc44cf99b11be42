//! One object's policy, where the API keeps it.

use std::time::Duration;

use serde_json::json;
use tfsmith_plugin::{Data, Error, ErrorContext, Result};
use tfsmith_rest::{ApiError, Client, Context, Request};

use super::address::Address;
use super::edit::Edit;
use super::policy::Policy;
use super::{Call, Parent, VersionRequest};
use crate::batching;
use crate::platform::{NO_QUOTA_PROJECT, QUOTA_PROJECT};

/// Pauses in milliseconds before an edit starts again. Some APIs refuse a policy for good with the
/// same statuses as for a concurrent change, so the attempts end long before the time limit.
const CONFLICT_PAUSES: [u64; 8] = [100, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_000];

/// Pauses in milliseconds while IAM does not know a service account, which may be new or misspelt.
const ACCOUNT_PAUSES: [u64; 6] = [500, 1_000, 2_000, 4_000, 8_000, 16_000];

/// Pauses in milliseconds between reads that do not show a write yet.
const PROPAGATION_PAUSES: [u64; 4] = [250, 1_000, 2_000, 4_000];

pub(super) struct Remote<'a> {
    parent: &'a Parent,
    cx: Context<'a>,
    address: Address,
}

impl<'a> Remote<'a> {
    /// The object that the attributes name.
    pub fn of_attributes(
        parent: &'a Parent,
        client: &'a Client,
        data: &'a mut Data,
    ) -> Result<Self> {
        Self::locate(parent, client, data, |cx| {
            Address::of_attributes(parent, cx)
        })
    }

    /// The object of this name.
    pub fn named(
        parent: &'a Parent,
        client: &'a Client,
        data: &'a mut Data,
        name: &str,
    ) -> Result<Self> {
        Self::locate(parent, client, data, |cx| Address::named(parent, cx, name))
    }

    fn locate(
        parent: &'a Parent,
        client: &'a Client,
        data: &'a mut Data,
        find: impl FnOnce(&mut Context) -> Result<Address>,
    ) -> Result<Self> {
        parent.ensure_complete(data.schema().name)?;
        let mut cx =
            Context::new(client, parent.service, data).with_error_tests(parent.retry, parent.abort);
        Ok(Self {
            parent,
            address: find(&mut cx)?,
            cx,
        })
    }

    pub fn data(&mut self) -> &mut Data {
        self.cx.data_mut()
    }

    /// Sets the id to the object's and this.
    pub fn set_id(&mut self, suffix: &str) {
        self.cx.set_id(format!("{}{suffix}", self.address.id));
    }

    pub fn read(&mut self) -> Result<Policy> {
        let version = self.parent.version.unwrap_or(Policy::VERSION);
        let request = self.request(self.parent.get)?;
        let request = match self.parent.version_request {
            None => request,
            Some(VersionRequest::Query(name)) => request.with_query(name, version),
            Some(VersionRequest::Body) => {
                request.with_body(json!({"options": {"requestedPolicyVersion": version}}))
            }
        };
        (self.cx.send_for_object(&request))
            .and_then(|mut reply| {
                for decode in self.parent.decoders {
                    decode(&mut self.cx, &mut reply)?;
                }
                Ok(serde_json::from_value(reply)?)
            })
            .with_context(|| format!("cannot read the IAM policy of {}", self.address.path))
    }

    /// `None` if the object is gone.
    pub fn read_if_present(&mut self) -> Result<Option<Policy>> {
        unless_absent(self.read())
    }

    /// The first read that shows a write, or else the last of a few. IAM is eventually consistent.
    pub fn read_until(&mut self, shows_write: impl Fn(&Policy) -> bool) -> Result<Policy> {
        for pause in PROPAGATION_PAUSES {
            let policy = self.read()?;
            if shows_write(&policy) {
                return Ok(policy);
            }
            self.cx.sleep(Duration::from_millis(pause))?;
        }
        self.read()
    }

    /// Makes an edit, in one write with those of other resources where the parent is batched.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        if !self.parent.batched {
            return self.send(&[edit]);
        }
        batching::join(&self.cx, &self.address.url, edit)?.send(|edits| self.send(edits))
    }

    /// As [`edit`](Self::edit), but an object that is gone needs no change.
    pub fn edit_if_present(&mut self, edit: Edit) -> Result<()> {
        unless_absent(self.edit(edit)).map(drop)
    }

    pub fn overwrite(&mut self, policy: &Policy) -> Result<()> {
        self.awaiting_accounts(|remote| {
            let _lock = remote.address.lock(remote.parent, &mut remote.cx)?;
            remote.write(policy)
        })
    }

    /// A batch does not wait for an account, so that one member holds up no other.
    fn send(&mut self, edits: &[Edit]) -> Result<()> {
        match edits {
            [_] => self.awaiting_accounts(|remote| remote.modify(edits)),
            _ => self.modify(edits),
        }
    }

    /// Reads, changes and writes the policy. The lock keeps this provider's edits apart, and the
    /// etag has the API refuse an edit that would undo someone else's.
    fn modify(&mut self, edits: &[Edit]) -> Result<()> {
        let _lock = self.address.lock(self.parent, &mut self.cx)?;
        let mut pauses = CONFLICT_PAUSES.into_iter();
        loop {
            let mut policy = self.read()?;
            for edit in edits {
                edit.apply(&mut policy);
            }
            match (self.write(&policy), pauses.next()) {
                (Err(error), Some(pause)) if is_conflict(&error) => self.pause(pause, error)?,
                (outcome, _) => return outcome,
            }
        }
    }

    fn awaiting_accounts(&mut self, attempt: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let mut pauses = ACCOUNT_PAUSES.into_iter();
        loop {
            match (attempt(self), pauses.next()) {
                (Err(error), Some(pause)) if lacks_account(&error) => self.pause(pause, error)?,
                (outcome, _) => return outcome,
            }
        }
    }

    fn pause(&self, milliseconds: u64, after: Error) -> Result<()> {
        (self.cx.sleep(Duration::from_millis(milliseconds))).map_err(|cause| after.context(cause))
    }

    fn write(&mut self, policy: &Policy) -> Result<()> {
        let request = self.request(self.parent.set)?.with_body(self.body(policy)?);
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
            .with_context(|| format!("cannot write the IAM policy of {}", self.address.path))
    }

    fn body(&mut self, policy: &Policy) -> Result<serde_json::Value> {
        let mut policy = policy.clone();
        if self.parent.empties_without_etag && policy.bindings.is_empty() {
            policy.etag.clear();
        }
        policy.version = self.parent.version.unwrap_or(policy.version);
        let mut body = serde_json::to_value(policy)?;
        if self.parent.wrapped {
            body = json!({"policy": body});
            if self.parent.audited {
                body["updateMask"] = "bindings,etag,auditConfigs".into();
            } else if self.parent.update_mask {
                body["updateMask"] = "bindings,etag,version".into();
            }
        }
        for encode in self.parent.encoders {
            encode(&mut self.cx, &mut body)?;
        }
        Ok(body)
    }

    fn request(&self, Call(method, suffix): Call) -> Result<Request> {
        let mut request = Request::new(method, format!("{}{suffix}", self.address.url));
        if !self.parent.bills_project {
            request.set_header(QUOTA_PROJECT, NO_QUOTA_PROJECT)?;
        }
        Ok(request)
    }
}

/// `None` in place of a 404.
pub(super) fn unless_absent<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if ApiError::is(&error, 404) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn is_conflict(error: &Error) -> bool {
    ApiError::is(error, 409) || ApiError::is(error, 412)
}

fn lacks_account(error: &Error) -> bool {
    ApiError::of(error).is_some_and(|error| {
        error.status == 400 && error.mentions("Service account") && error.mentions("does not exist")
    })
}
