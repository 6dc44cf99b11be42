//! The `google.rpc.Status` in which an object reports its own failure.

use tfsmith_rest::hook::prelude::*;

/// An error's details are any JSON, and Terraform holds them as maps of text.
#[hook]
pub fn read_error_details(_site: &Site, json: &Json) -> Result<Value> {
    let as_text = |value: &Json| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let details = json.items("").iter().filter_map(Json::as_object);
    let maps = details.map(|detail| {
        Value::map(
            detail
                .iter()
                .map(|(key, value)| (key.as_str(), as_text(value).into())),
        )
    });
    Ok(Value::List(maps.collect()))
}
