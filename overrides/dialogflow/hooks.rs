//! The hooks of Dialogflow ES.

use tfsmith_rest::hook::prelude::*;

/// The API leaves out a block whose switches are all off.
#[hook]
pub fn read_switches(site: &Site, json: &Json) -> Result<Value> {
    Ok(match site.flatten(json)? {
        none if none.is_empty() => from_json(&json!([{}])),
        block => block,
    })
}
