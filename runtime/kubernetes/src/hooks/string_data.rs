//! The `string_data` of a Secret that is written with server-side apply.

use tfsmith_rest::hook::prelude::*;

use crate::bytes;

/// Sends `string_data` as a part of `data`. The server would do that too, but then could not tell
/// that a key is ours, and would never remove it.
#[hook(fields("string_data"))]
pub fn fold_string_data(_cx: &mut Context, body: &mut Json) -> Result<()> {
    for (key, text) in body.remove("stringData").as_object().into_iter().flatten() {
        ensure!(
            body["data"].get(key).is_none(),
            "the key {key:?} is in both data and string_data"
        );
        if let Some(text) = text.as_str() {
            body["data"][key] = bytes::encode(text).into();
        }
    }
    Ok(())
}

/// Reads the keys of `string_data` back from `data`.
#[hook(fields("data", "string_data"))]
pub fn unfold_string_data(cx: &mut Context, object: &mut Json) -> Result<()> {
    let Value::Map(ours) = cx.get("string_data") else {
        return Ok(());
    };
    let mut texts = json!({});
    if let Some(Json::Object(data)) = object.get_mut("data") {
        for (key, encoded) in ours.keys().filter_map(|key| data.remove_entry(key)) {
            let decoded = bytes::decode(encoded.as_str().unwrap_or_default())?;
            texts[key] = String::from_utf8_lossy(&decoded).into();
        }
    }
    if object["data"].is_empty() && cx.get("data").is_null() {
        object.remove("data");
    }
    object.set("stringData", texts);
    Ok(())
}
