//! Data policies.

use tfsmith_rest::hook::prelude::*;

/// The API may answer with the location in capitals, where a tag's own name has it in lower case.
#[hook]
pub fn read_policy_tag(site: &Site, json: &Json) -> Result<Value> {
    match json.as_str().and_then(|tag| {
        tag.split_once("/locations/")?
            .1
            .split_once('/')
            .map(|(location, _)| (tag, location))
    }) {
        Some((tag, location)) => {
            let segment = format!("/locations/{location}/");
            Ok(tag.replacen(&segment, &segment.to_lowercase(), 1).into())
        }
        None => site.flatten(json),
    }
}
