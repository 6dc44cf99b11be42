//! Cloud Quotas' hooks.

use tfsmith_rest::hook::prelude::*;

/// The trace id belongs to the last request for quota, and must not go out with the next.
#[hook]
pub fn withhold_trace_id(_site: &Site, _value: &Value) -> Result<Json> {
    Ok(Json::Null)
}
