//! Kinds that are written with server-side apply.
//!
//! State shows only our part of an object: the [claim](claim::Claim) of our latest write, and what
//! the server computes. So another writer's fields are no drift, and a change to ours is.

mod agreeing;
pub(crate) mod claim;
mod exchanges;
pub(crate) mod found;
pub(crate) mod other_fields;
mod place;
mod plan;
mod refusals;
mod removals;

use tfsmith_plugin::Result;
use tfsmith_rest::{Json, Method, Reply, Request};

pub(crate) use exchanges::negotiate;
pub(crate) use plan::adjust_plan;
pub(crate) use refusals::misfits_schema;

/// The server knows our fields by this name, so it can never change.
pub(crate) const MANAGER: &str = "tfsmith-terraform";

/// Where an object lists the fields of each manager.
pub(crate) const MANAGED_FIELDS: &str = "metadata.managedFields";

/// No object has this version. An apply that names one is refused if the object has another, and
/// goes through if there is none.
pub(crate) const NO_VERSION: &str = "1";

type Exchange<'a> = &'a dyn Fn(&Request) -> Result<Reply>;

fn object_url(apply: &Request) -> &str {
    apply.url.split('?').next().unwrap_or_default()
}

/// The object that an apply is for, as the server has it now.
fn held(apply: &Request, send: Exchange) -> Option<Json> {
    let reply = send(&Request::new(Method::Get, object_url(apply)));
    reply.ok().map(Reply::into_json)
}
