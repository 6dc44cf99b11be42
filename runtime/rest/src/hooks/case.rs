//! Text whose case the API does not keep.

use crate::hook::prelude::*;

/// Sends text in lower case.
#[hook]
pub fn send_lowercase(_site: &Site, value: &Value) -> Result<Json> {
    Ok(value.as_str().to_lowercase().into())
}

/// Reads text in lower case.
#[hook]
pub fn read_lowercase(site: &Site, json: &Json) -> Result<Value> {
    match json.as_str() {
        Some(text) => Ok(text.to_lowercase().into()),
        None => site.flatten(json),
    }
}
