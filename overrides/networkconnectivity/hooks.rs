//! Regional endpoints, and multicloud data transfer, whose services are a map to the API and a set of blocks to users.

use tfsmith_rest::hook::prelude::*;

/// Sends each service under its name.
#[hook]
pub fn expand_services(_site: &Site, value: &Value) -> Result<Json> {
    let named = value
        .items()
        .iter()
        .filter(|service| !service.at("service_name").is_empty());
    Ok(named.map(|service| {
        let states: Vec<_> = service.at("states").items().iter().map(|state| json!({"state": state.at("state").as_str(), "effectiveTime": state.at("effective_time").as_str()})).collect();
        (service.at("service_name").as_str(), json!({"states": (!states.is_empty()).then_some(states)}))
    }).collect())
}

/// Reads each entry as a block.
#[hook]
pub fn flatten_services(_site: &Site, json: &Json) -> Result<Value> {
    let services = json.as_object().into_iter().flatten().map(|(name, timeline)| {
        let states: Json = timeline.items("states").iter().map(|state| json!({"state": state["state"], "effective_time": state["effectiveTime"]})).collect();
        json!({"service_name": name, "states": states})
    });
    Ok(from_json(&services.collect()))
}

/// The API answers with an IP address where the user may have named a reserved one.
#[hook]
pub fn keep_address_reference(site: &Site, json: &Json) -> Result<Value> {
    if !json.is_null() && site.current().as_str().contains('/') {
        Ok(site.current().clone())
    } else {
        site.flatten(json)
    }
}
