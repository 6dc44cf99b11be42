//! Authorization policies and security profiles.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::send_presence;

/// The priority of the filter that the server adds for all other URLs.
const LAST_PRIORITY: i64 = i32::MAX as i64;

/// A block with `enabled = true` is an empty object to the API.
#[hook]
pub fn send_if_enabled(site: &Site, value: &Value) -> Result<Json> {
    send_presence(site, value.at("0.enabled"))
}

/// The API puts its service's name before a target.
#[hook]
pub fn read_relative_targets(_site: &Site, json: &Json) -> Result<Value> {
    let targets = json.items("").iter().map(|target| {
        target
            .text("")
            .trim_start_matches("//networkservices.googleapis.com/")
            .into()
    });
    Ok(Value::List(targets.collect()))
}

/// Leaves out the server's own filter, unless the user wrote one in its place.
#[hook]
pub fn flatten_url_filters(site: &Site, json: &Json) -> Result<Value> {
    let known = site.current().at("0.url_filters").items();
    let keeps_last = known
        .iter()
        .any(|filter| filter.at("priority").as_int() == LAST_PRIORITY);
    let filters: Vec<_> = json
        .items("urlFilters")
        .iter()
        .filter(|filter| keeps_last || filter["priority"] != LAST_PRIORITY)
        .collect();
    if filters.is_empty() {
        return Ok(Value::Null);
    }
    site.flatten(&json!({"urlFilters": filters}))
}
