//! Templates.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::read_empty_as_block;

/// The API leaves out switches that are off, and the objects that this empties are still blocks.
#[hook]
pub fn flatten_metadata(site: &Site, json: &Json) -> Result<Value> {
    let mut json = json.clone();
    for (object, field, zero) in [
        (
            "multiLanguageDetection",
            "enableMultiLanguageDetection",
            json!(false),
        ),
        ("filterVersionSelector", "alias", json!("")),
    ] {
        if json[object] == json!({}) {
            json[object][field] = zero;
        }
    }
    read_empty_as_block(site, &json)
}

/// The API refuses a mask that names metadata when the body has none.
#[hook(fields("template_metadata"), json("templateMetadata"))]
pub fn send_cleared_metadata(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("template_metadata") && request.body["templateMetadata"].is_null() {
        request.body.set("templateMetadata", json!({}));
    }
    Ok(())
}
